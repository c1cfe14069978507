"""What a player link or a live link holds, in lines that stay the same when the code renames something."""


def row(*cells):
    return " | ".join("-" if cell in (None, "") else str(cell) for cell in cells)


def describe_view(view):
    yield row("fight", view.stage, view.title, view.round, view.clock)
    yield row("now", *view.acting)
    yield row("next", *view.next)
    if axis := view.axis:
        yield row("axis", axis.first, axis.last, axis.now, " ".join(f"{tick.label}@{tick.at}" for tick in axis.ticks))
        yield from (row("zone", zone.start, zone.end, zone.label) for zone in axis.zones)
    for lane in view.lanes:
        yield row(lane.name, lane.key, lane.side, "acting" if lane.acting else "")
        yield row("  health", lane.health, lane.hp, lane.max_hp, f"temp {lane.temp}", lane.ac and f"AC {lane.ac}")
        yield from (row("  effect", effect) for effect in lane.effects)
        yield from (row("  badge", badge) for badge in lane.badges)
        for mark in lane.marks:
            place, extra = f"at {mark.at}, behind {mark.behind}", "extra" if mark.extra else ""
            yield row("  mark", mark.kind, mark.status, mark.when, mark.label, place, mark.key, extra)
        yield from (row("  bar", bar.kind, bar.start, bar.end, bar.caption) for bar in lane.bars)


def describe_invitation(invitation):
    yield row("relay", invitation.relay)
    yield row("topic", invitation.topic)
    yield row("shared key", invitation.key)
    yield row("GM's key", invitation.gm)
