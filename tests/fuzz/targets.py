"""What is fuzzed. A target draws damaged input, holds a parser to its laws, and says whether the input was let in."""

import json
import re
import zlib
from contextlib import suppress
from random import Random
from unittest.mock import patch

from hypothesis import strategies as st

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands import Command
from pyapp.engine.commands.amounts import read_amount
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.player_view.view import player_view
from pyapp.engine.rules import intake
from pyapp.engine.state.dice import Dice
from pyapp.formats import saves
from pyapp.formats.data import bounded
from pyapp.formats.data.records import unstructure
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.links import gm_fragment, pack, read_gm, unpack
from pyapp.formats.links.invitation import invite, read_live
from pyapp.formats.links.player import read_player
from pyapp.formats.saves import snapshot
from pyapp.foundry import messages as to_segue
from pyapp.live import connection, envelope, messages
from pyapp.live.messages import Act, PlayerMessage
from pyapp.session import Session
from pyapp.ui.intents.outcomes import Status
from pyapp.ui.views.player import player_screen
from pyapp.ui.views.screen import html
from pyapp.ui.views.seat import seat_panel
from tests.collections import homemade
from tests.engine.recipes import any_fields, any_options
from tests.fuzz import seeds
from tests.fuzz.damage import RANDOMS, damaged_json, garbled, reshaped
from tests.importers.test_json import LANTERNS
from tests.importers.test_obsidian import test_every_way_to_write_a_creature as obsidian_test
from tests.library import fights
from tests.live.tables import RELAY, LiveTable
from tests.transcripts import TRANSCRIPTS
from tests.ui.tabs import Tab
from tests.ui.test_quick_roster import test_six_goblins as roster_test
from tests.vtt.linking import FOUNDRY, link_to


def one_of(items):
    """Evenly, where `sampled_from` would favour the first few."""
    return RANDOMS.map(lambda random: random.choice(list(items)))


def some_session(draw):
    return seeds.session_at(draw(one_of(seeds.encounters(draw(one_of(TRANSCRIPTS))))))


def assert_can_be_kept(session):
    assert Session.of(saves.read_file(saves.write_file(session.save))).encounter == session.encounter
    read_gm(gm_fragment(session.encounter))


def assert_plays_on(session):
    assert_can_be_kept(session)
    for _ in fights.at_random(fights.seeded(session, 0), Random(0), 3):
        fights.advance(session)
    fights.draw(session)
    assert_can_be_kept(session)


def assert_can_be_shown(view):
    for part in player_screen(view, None, narrow=False).values():
        "".join(map(str, part.values()) if isinstance(part, dict) else str(part)).encode()


def notation(draw):
    """A refused line changes nothing. An accepted one does the same when it is written out and typed again."""
    name = draw(one_of(TRANSCRIPTS))
    lines = seeds.commands(name)
    index = draw(one_of(range(len(lines))))
    line, before = draw(garbled([lines[index]] * len(lines) * 2 + lines)), seeds.encounters(name)[index]
    session, twin = seeds.session_at(before), seeds.session_at(before)
    answer = session.run(line)
    if answer.startswith("refused: "):
        assert session.encounter == before
        return False
    twin.run(twin.write(twin.parse(line)))
    assert twin.encounter == session.encounter
    fights.draw(session)
    assert_can_be_kept(session)
    return True


AMOUNTS = sorted({"7", "-2", "1d4 - d6 + 2", *re.findall(r"\b\d*d\d[\dd+-]*", "".join(TRANSCRIPTS.values()))})


def dice(draw):
    """An amount reads back as itself, and any roll of it is within its bounds."""
    typed = draw(garbled(AMOUNTS) | st.text("0123456789dD+-− ", max_size=12))
    try:
        amount = read_amount(typed)
    except Refusal:
        return False
    assert read_amount(amount.text) == amount
    session = fights.played("add Ash hp=9")
    for chance in (lambda sides: 1, lambda sides: sides, session.chance):
        least = amount.plus + sum(h.dice if h.sign > 0 else -h.dice * h.sides for h in amount.handfuls)
        assert least <= session.table(Dice(chance)).total(amount, "Amount") <= amount.most
    session.run(f'{draw(one_of(["damage Ash ", "heal Ash ", "set Ash hp=", "set Ash init="]))}"{typed}"')
    assert_can_be_kept(session)
    return True


def recipes(draw):
    """Options and fields are refused with a reason, or can be drawn, and then start and play or give a reason."""
    random = draw(RANDOMS)
    tab = Tab("system custom")
    fights.seeded(tab.platform, 0)
    for line in (
        any_options(random),
        f"add Ash side=party {any_fields(random)} card=KH",
        f"add Orc {any_fields(random)}",
    ):
        verb, *pairs = line.split()
        index = random.randrange(len(pairs))
        key, sign, value = pairs[index].rpartition("=")
        pairs[index] = key + sign + draw(st.just(value) | garbled([value, *AMOUNTS]))
        tab.ask(" ".join([verb, *pairs]))
        assert not tab.text("banner")
    assert_can_be_kept(session := tab.session)
    if session.run("start"):
        return False
    assert_plays_on(session)
    return True


def submit(tab, intent, form):
    """The page turns a fault into a banner."""
    status = tab.send(intent, form)
    assert not tab.text("banner")
    return status is Status.DONE


def fresh_tab(draw):
    tab = Tab(f"system {draw(one_of(SYSTEMS))}")
    fights.seeded(tab.platform, 0)
    return tab


ROSTERS = [*seeds.cases_of(roster_test), "Wren party hp 9/24 init 14\nd4 Rat hp 1d4+1 hidden\nGuard 2 arrives 3"]


def roster(draw):
    """All of the lines are added, or none."""
    tab = fresh_tab(draw)
    added = submit(tab, "add_lines", {"lines": draw(garbled(ROSTERS))})
    assert added == bool(tab.session.encounter.creatures)
    assert_can_be_kept(tab.session)
    return added


SEARCHES = ["12 shadows group", "an ogre hp=2d8 hidden", "huge giant cr 1/4-9", 'elite wolf x1d4 follows="Wren"']


def searches(draw):
    """Whatever is typed into the search gives a list, a monster or a refusal."""
    tab = fresh_tab(draw)
    tab.run("add Wren")
    submit(tab, "bestiary", {"search": draw(garbled(SEARCHES))})
    assert_can_be_kept(tab.session)
    return len(tab.session.encounter.creatures) > 1


BLOCKS = [*seeds.texts("tests/importers/blocks/*"), *seeds.cases_of(obsidian_test)]
SHEETS = ["Name,HP,AC,Dex,Qty,Side\nWren,9/24,15,+3,2,party\nImp,2d6,11,14,1d4,foe", "Name\tInit\tHP\nWren\t+2\t7"]


def stat_blocks(draw):
    """Whatever is read can be previewed, added in any system, and saved."""
    tab = fresh_tab(draw)
    text = draw(garbled(BLOCKS) | garbled(SHEETS) | damaged_json(list(LANTERNS.values())))
    added = submit(tab, "pasted", {"text": text}) and submit(tab, "import_these", {})
    assert_can_be_kept(tab.session)
    return added


FILES = [json.loads(text) for text in seeds.texts("tests/fixtures/v*/*.json") if '"steps"' in text[:60]]


def snapshots(draw):
    """A snapshot or a file that is let in can be drawn, played on and saved again."""
    try:
        if draw(one_of(range(4))):
            good = [snapshot.write(some_session(draw).encounter) for _ in range(2)]
            session = seeds.session_at(snapshot.read(json.loads(draw(reshaped(good)))))
        else:
            session = Session.of(saves.read_file(draw(damaged_json([draw(one_of(FILES))]))))
    except Unreadable:
        return False
    for _ in range(draw(one_of(range(6)))):
        session.run("undo")
    assert_plays_on(session)
    return True


LINKS = seeds.texts("tests/fixtures/v*/*.link")


def packed(kind, text):
    """With a true checksum, which would otherwise stop all damage at the door."""
    with patch.object(bounded, "dumps", lambda _: text.encode(errors="backslashreplace").decode()):
        return pack(kind, None)


def links(draw):
    """A link that is let in can be played on, shown or dialled, as its kind says."""
    session, kind = some_session(draw), draw(one_of(["gm", "gm", "player", "player", "live", "as sent"]))
    good = {
        "gm": unpack(gm_fragment(session.encounter))[2],
        "player": unstructure(player_view(session.rules, session.history)),
        "live": unstructure(invite(RELAY, bytes(65))),
    }
    try:
        fragment = packed(kind, draw(damaged_json([good[kind]]))) if good.get(kind) else draw(garbled(LINKS))
        read = {"player": read_player, "live": read_live}.get(kind, read_gm)(fragment)
    except Unreadable:
        return False
    if kind == "live":
        assert read.host
    elif kind == "player":
        assert_can_be_shown(read)
    else:
        assert_plays_on(seeds.session_at(read))
    return True


RULES = [unpack(text.split()[0])[2] for text in seeds.texts("tests/fixtures/v*/rule-links/*")]


def house_rules(draw):
    """A link is refused with a reason and adds nothing, or its rule is listed, plays, and is shared unchanged."""
    tab = Tab()
    tab.send("follow_link", fragment=packed("rule", draw(damaged_json(RULES))))
    names = tab.library.folder("rule").keys()
    assert "went wrong" not in tab.text("banner")
    assert bool(names) == ("has been added" in tab.text("banner"))
    if not names:
        return False
    tab.send("share_house_rule", name=names[0])
    tab.send("follow_link", fragment=tab.state.dialog.given["fragment"])
    assert "already" in tab.text("banner")
    tab.press("Play it")
    tab.run("add Aria side=party hp=9", "add Ogre hp=20", "start")
    assert_plays_on(tab.session)
    return True


def reraise():
    raise


def relay(draw):
    """Damage under a true signature, both ways. Neither end fails, and the GM's fight stays sound."""
    lines = f"system {draw(one_of(SYSTEMS))}", "add Aria side=party hp=9", "add Ogre"
    with patch.object(connection, "print_exc", reraise), LiveTable(*lines) as table:
        fights.seeded(table.gm.platform, 0)
        if draw(one_of([True, True, False])):
            table.run("dice 10 1", "start")
        aria = table.seat("Aria")
        before, state = (table.history, aria.phone.view), table.overheard("state")[-1]
        for counter in range(10**9, 10**9 + 40, 10):
            to_gm = draw(one_of([True, True, False]))
            message = player_message(draw, aria, counter) if to_gm else state
            good = [messages.WIRE_NAMES[type(message)], unstructure(message) | ({} if to_gm else {"revision": counter})]
            text = draw(st.just(json.dumps(good)) | damaged_json([good]))
            body = zlib.compress(text.encode(errors="surrogatepass"))
            with patch.object(envelope, "encode", lambda it, body=body: messages.encode(it) if it else body):
                signer = aria.signer if to_gm else next(iter(table.keyring.kept.values()))
                table.forge(signer, "gm" if to_gm else "state", None)
            assert_can_be_shown(aria.phone.view)
            html(seat_panel(aria.phone.view, aria.phone.phone_state())).encode()
        assert not table.shown("banner")
        assert_can_be_kept(table.gm.session)
        return before != (table.history, aria.phone.view)


def player_message(draw, player, counter):
    if not (player.seat and player.seat.moves):
        return PlayerMessage(counter, "nonce", claim="Aria")
    index, move = draw(one_of(enumerate(player.seat.moves)))
    values = {
        form_field.key: draw(garbled(["3", "2, 7", *(value for value, _ in form_field.options)]))
        for form_field in move.blanks
        if draw(one_of([True, False]))
    }
    return PlayerMessage(counter, "nonce", act=Act(player.seat.prompt, index, values))


BESTIARIES = {
    "a.csv": homemade.SHEET,
    "b.md": homemade.table(("Crab", "Small Vermin", 9)),
    "c.json": homemade.export("Rat"),
}
DOCUMENTS = [*homemade.PACKS["packs/beasts.json"], homemade.spell(), homemade.DAZZLED, homemade.LANGUAGE]


def archives(draw):
    """A zip that is let in gives creatures that can be found and added. One that is not leaves storage as it was."""
    files = {path: draw(garbled([text])).encode(errors="replace") for path, text in BESTIARIES.items()}
    files["packs/d.json"] = f"[{draw(damaged_json(DOCUMENTS))},{draw(damaged_json(DOCUMENTS))}]".encode(
        errors="replace"
    )
    archive, random = bytearray(homemade.zipped(files)), draw(RANDOMS)
    for _ in range(random.choice([0, 0, 1, 3, 20])):
        # The directory, at the end, holds the sizes and the offsets.
        archive[-random.randrange(1, random.choice([250, len(archive)]))] = random.choice(
            [0, 255, random.randrange(256)]
        )
    tab = fresh_tab(draw)
    before = dict(tab.storage.items)
    tab.send("collect", files=[homemade.file("all.zip", bytes(archive))])
    while tab.platform.later:
        tab.respond(tab.platform.later.pop())
    assert not tab.text("banner")
    assert tab.storage.items == before
    if tab.form("keep_collection") is None:
        assert tab.drawn("dialog").find(".//*[@role='alert']") is not None
        return False
    assert tab.submit("keep_collection") is Status.DONE
    (source,), session = tab.dispatcher.context.sources.collections(), tab.session
    for place, key in enumerate(source.index.keys):
        assert tab.send("browse", name="all", search=key, key=key) is Status.DONE
        with suppress(Refusal):
            session.do(Command("add_drafts", data=[intake.draft(session.table(), source.block(place))]), "add")
    assert all(spell.name for spell in source.spellbook.spells)
    assert_can_be_kept(session)
    return True


SHEET = {
    "character": True,
    "rolled": 14.2,
    "totals": {"hp": 9, "max_hp": 20, "ac": 15, "dex": 14, "initiative": 2, "save_ref": 4, "advantage": -1},
    "attacks": [{"name": "Sword", "bonuses": [6, 1], "damage": "1d8 + 4 slashing", "threat": 19}],
    "actor": {
        "name": "Wren",
        "type": "npc",
        "system": {"attributes": {"hp": {"max": 20}}},
        "_stats": {"systemId": "pf1"},
    },
}
HELD = {"health": [3, 2], "maximum": [20], "hidden": [1], "defeated": [1], "initiative": [7], "prone": [1]}


def foundry(draw):
    """Whatever Foundry's module sends, the link does not fail, and the fight can be drawn and saved."""
    tab, sent = fresh_tab(draw), []
    link, random = link_to(tab, lambda text, origin: sent.append(json.loads(text))), draw(RANDOMS)
    link.hear(FOUNDRY, to_segue.encode("hello", session="one"))
    link.approve(FOUNDRY)
    link.hear(FOUNDRY, to_segue.encode("hello", session="one"))
    system = draw(one_of(["dnd5e", "pf2e", "pf1", "D35E", "swade"]))
    for serial in range(1, 9):
        keys = random.sample("abcd", random.randint(2, 4))
        values = ({"present": [1], **dict(random.sample(sorted(HELD.items()), 3))} for _ in keys)
        combatants = [{"key": key, "name": "Wren", "values": each} for key, each in zip(keys, values, strict=True)]
        combat = {
            "system": system,
            "combatants": combatants,
            "conditions": ["prone"],
            "round": serial // 3,
            "active": keys[0],
        }
        answers = max((each["serial"] for each in sent if each["kind"] == "write"), default=0)
        sheets = {key: draw(st.just(json.dumps(SHEET)) | damaged_json([SHEET])) for key in keys}
        snapshot = {
            "serial": serial,
            "id": "x",
            "combat": combat,
            "answers": answers,
            "applied": True,
            "sheets": sheets,
        }
        press = {"move": random.choice(["next", "next", "round", "back"]), "player": random.choice(["", "", "a"])}
        for kind, good in (("snapshot", snapshot), ("press", press)):
            content = json.dumps(good) if random.randrange(3) else draw(damaged_json([good]))
            link.hear(FOUNDRY, to_segue.encode(kind)[:-1] + "," + content[1:])
            assert "went wrong" not in tab.text("banner")
        link.choose({each.id: random.random() < 0.5 for each in link.status.differences})
    assert_can_be_kept(tab.session)
    return bool(tab.session.encounter.creatures)


TARGETS = {
    target.__name__: target
    for target in (
        notation,
        dice,
        recipes,
        roster,
        searches,
        stat_blocks,
        archives,
        snapshots,
        links,
        house_rules,
        relay,
        foundry,
    )
}
