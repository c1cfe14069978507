"""Read a Pathfinder 2 stat block."""

import re
from itertools import islice, pairwise

from attrs import evolve

from pyapp.engine.state.actions import Casting
from pyapp.formats.importers.actions import spells
from pyapp.formats.importers.actions.findings import Findings
from pyapp.formats.importers.actions.wording import (
    BONUS,
    DICE,
    LONGEST_ENTRY,
    MOST_ENTRIES,
    ROLL,
    TITLE,
    Fields,
    any_of,
    duration,
    flat,
    listed,
    number,
    part,
    three_saves,
    titled,
)
from pyapp.games.conditions import PATHFINDER_2

_GLYPH = r"(?:\[[\w -]{1,20}\]|[◆◇⬻⬺⬽⬲⭓↺>]{1,3}|(?:Single|Two|Three|One|Free) Actions?|Reaction)"
_STRIKE = (
    rf"(?:\b(Melee|Ranged)[:.]?\s{{0,3}}(?:{_GLYPH}|1(?= ))?\s{{0,3}}|^)"
    rf"((?:\+\d )?[^\W\d][\w' +()-]{{0,60}}?)(?:\. (?:Attack )?|\s)({BONUS})"
    # The bonuses of later attacks may follow, and then the traits.
    rf"(?:\s?\[[^\[\]]{{1,20}}\]|(?:\s?/\s?{BONUS}){{2}})?(?:\s?\(([^()]{{0,200}})\))?[,;]?\s(?:Damage|Effect):?\s"
    r"((?:(?!\b(?:Melee|Ranged)\b)(?:[^\n]|\n(?=[a-z\d])|(?<=plus)\n)){1,200}+)"
)
_TYPES = (
    "(?:bludgeoning|piercing|slashing|acid|cold|electricity|fire|force|sonic|poison|mental|spirit|vitality|void"
    "|positive|negative|good|evil|lawful|chaotic|precision)"
)
_PART = rf"({DICE})(?: ({_TYPES}))?(?: damage)?"
_PERSISTENT = rf"(?=[1-9]\d?(?:d[1-9]\d?)?(?: ?\+ ?\d\d?)? )({DICE}) (?:persistent ({_TYPES})|(?:persistent )?bleed)\b"
_TAGS = {"magical": "magic", "magic": "magic", "silver": "silver", "cold iron": "cold iron", "dawnsilver": "silver"} | {
    tag: tag for tag in ("adamantine", "holy", "unholy", "ghost touch", "orichalcum")
}
_VERSATILE = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}

_OPENERS = "The|An?|Each|Any|All|When|Whenever|If|As|This|While|Creatures|Frequency|Trigger|Requirements?|Saving Throw"
_NOT_A_NAME = rf"(?:{_OPENERS}|Critical|Success|Failure|Effect|Stage|Maximum|Onset|DC|Strikes?|Fortitude|Reflex|Will)\b"
_NAME = (
    rf"(?m)^(?!{_NOT_A_NAME})(?:(Melee|Ranged|Speed)\b"
    rf"|({TITLE}?)(?= ?{_GLYPH}| {{1,2}}\((?!DC)|\. | {{1,2}}(?:{_OPENERS})\b|$))"
)
_SAVE = "(fort|ref|will)(?:itude|lex)?"
_DC = rf"(?i)DC (?P<a>\d{{1,2}}) (?:basic )?{_SAVE}\b|\b{_SAVE}(?: sav(?:e|ing throw))?,? \(?DC[ :](?P<b>\d{{1,2}})\b"
_CONDITION = rf"\bor (?:be|become|is|fall|be knocked) ({any_of(PATHFINDER_2)})(?: ([1-9])\b)?([^.]{{0,80}})"
_SPELLS = (
    r"\b(?:(Prepared|Innate|Spontaneous) )?Spells[.,:]?\s"
    r"((?:\(?\d Focus Points?\)?,?\s)?DC\s\d(?:[^\n]|\n(?![A-Z])){0,2000}+)"
)
_DEFENCE = r"([a-z][a-z'-]*+(?: [a-z][a-z'-]*+){0,2})(?: ([1-9]\d{0,2}))?(?: \(except ([^();]*+)(;[^()]*+)?\))?"
_HEALING = r"(?im)(?:^|[,;(:] ?)(regeneration|fast healing) ([1-9]\d{0,2})(?:\s\(([^()]{0,100})\))?"
_ADJUSTMENTS = {"elite": 2, "weak": -2}


def read(text: str, found: Findings) -> None:
    # A Foundry actor keeps its printed numbers, and says that it is elite or weak.
    adjusted = re.search(r"before its adjustment: (elite|weak)", text)
    adjustment = _ADJUSTMENTS[adjusted[1]] if adjusted else 0
    found.saves = {name: max(min(bonus + adjustment, 99), -99) for name, bonus in three_saves(text).items()}
    _read_defences(text, found)
    for strike in islice(re.finditer(_STRIKE, text, re.MULTILINE), MOST_ENTRIES):
        _add_strike(strike, adjustment, found)
    names = list(islice(re.finditer(_NAME, text), MOST_ENTRIES))
    for name, following in pairwise([*names, None]):
        if name and name[2] and not name[2].endswith("Spells"):
            wording = flat(text[name.end() : following.start() if following else None][:LONGEST_ENTRY])
            if fields := _ability(wording, adjustment):
                found.add(name[2], **fields)
    for kind, wording in re.findall(_SPELLS, text)[:6]:
        _add_spells(kind, flat(wording), adjustment, found)


def _add_strike(strike: re.Match[str], adjustment: int, found: Findings) -> None:
    traits = listed(flat(strike[4] or "").lower().replace("-", " "))
    pieces = listed(flat(strike[5]).rstrip("."), r",? plus |,? and |, ")[:8]
    # Splash damage and abilities such as Grab are no part of the blow.
    parts = [re.fullmatch(rf"{_PART}(?: \(.*| [A-Z].*|\..*)?", piece) for piece in pieces]
    unread = [piece for piece, match in zip(pieces, parts, strict=True) if not match and piece[0].isdigit()]
    hit = number(strike[3]) + adjustment
    if abs(hit) > 99 or any(not re.search("persistent|bleed|splash", piece) for piece in unread):
        return
    damage = _adjusted([part(match[1], match[2]) for match in parts if match], adjustment)
    name = re.sub(r"^\+\d (?:(?:greater |major )?striking )?", "", strike[2], flags=re.IGNORECASE)
    tags = [tag for word, tag in _TAGS.items() if word in traits or f"{word} " in name.lower()]
    fields: Fields = {
        "hit": hit,
        "ranged": strike[1] == "Ranged",
        "damage": damage,
        **weapon_traits(traits),
        "tags": tuple(dict.fromkeys(tags + (["magic"] if name != strike[2] else []))),
    }
    if lasting := next(filter(None, (re.match(_PERSISTENT, piece) for piece in pieces)), None):
        fields |= {"effect": "persistent damage", "value": lasting[1].replace(" ", ""), "type_": lasting[2] or "bleed"}
    if fields["ranged"] and found.has(titled(name)):
        found.add(f"{titled(name)} (ranged)", choice_of=found.named(titled(name)).name, **fields)
        return
    main = found.add(titled(name), **fields)
    for trait in traits:
        if damage and (kind := _VERSATILE.get(trait.removeprefix("versatile "))):
            found.add_choice(main, kind, **fields | {"damage": (part(damage[0].partition(":")[0], kind), *damage[1:])})


def weapon_traits(traits: list[str]) -> Fields:
    """Read the traits that change a Strike's numbers, such as `agile`, `deadly 2d10` and `fatal d12`."""
    dice = (re.fullmatch(r"(deadly) ([1-9]?d[1-9]\d?)|(fatal) 1?(d(?:6|8|10|12))", trait) for trait in traits)
    return {"agile": "agile" in traits} | {each[1] or each[3]: each[2] or each[4] for each in dice if each}


def _adjusted(damage: list[str], adjustment: int) -> tuple[str, ...]:
    if not (damage and adjustment):
        return tuple(damage)
    first = re.fullmatch(r"([\dd]++)([+-]\d++)?(.*)", damage[0])
    assert first
    plus = int(first[2] or 0) + adjustment
    return (f"{first[1]}{f'{plus:+}' if plus else ''}{first[3]}", *damage[1:])


def _ability(text: str, adjustment: int) -> Fields:
    """Read a basic save with its damage, or a save against a condition. Other degrees of success stay text."""
    daily = re.search(r"Frequency (once|twice|three|four|five)(?: times)? per day", text)
    fields: Fields = {"uses": number(daily[1])} if daily else {}
    saves = list(re.finditer(_DC, text)) if re.search("DC|dc:", text) else []
    if len({save[0].lower() for save in saves}) != 1:
        return fields
    save = saves[0]
    dc = {"save": f"{(save[2] or save[3]).lower()}:{max(int(save['a'] or save['b']) + adjustment, 0)}"}
    text = re.sub(r" options:\S++", "", text.partition("Stage 1")[0])
    rolls = re.findall(rf"{ROLL}(?! (?:rounds|minutes|hours|days|persistent|bleed))", text)
    if "basic" in text[max(save.start() - 8, 0) : save.end() + 8].lower() or re.search(r"dc:\d++ basic", text):
        dealt = re.search(rf"(?=\d++d){_PART}(?:,? (?:and|plus) (?=\d++d\d++\S*+ {_TYPES}){_PART})?(?<=damage)", text)
        damage = [part(dealt[n], dealt[n + 1]) for n in (1, 3) if dealt[n]] if dealt else []
        if not damage or len(damage) != len(rolls):
            return fields
        is_limited = daily or "again for" in text
        return fields | dc | {"damage": _adjusted(damage, adjustment * (2 if is_limited else 1)), "half": True}
    if rolls:
        return fields
    effect = None if "critical" in text.lower() else re.search(_CONDITION, text)
    if effect:
        fields |= {"effect": effect[1], "value": effect[2] or "", **duration(effect[3])}
    return fields | dc


def _add_spells(kind: str, wording: str, adjustment: int, found: Findings) -> None:
    focus = re.search(r"([1-3]) Focus Point", wording)
    dc, attack = re.search(r"DC (\d{1,2})\b", wording), re.match(rf"[^;]{{0,60}}attack ({BONUS})", wording)
    caster = Casting("", "pf2", dc=int(dc[1]) + adjustment if dc else None)
    caster = evolve(caster, attack=number(attack[1]) + adjustment if attack else caster.dc and caster.dc - 10)
    ranked = re.split(r"\b(?:Cantrips|Constant)\b", wording, maxsplit=1)[0]
    _, *pieces = re.split(rf"[;,] {spells.ORDINAL}(?: rank)? ", ranked, maxsplit=10)
    for rank, names in zip(pieces[::2], pieces[1::2], strict=True):
        at_rank = evolve(caster, level=int(rank))
        if slots := re.search(r"\(([1-9]) slots?\)", names):
            spells.add_slots(found, int(rank), int(slots[1]), names.replace(slots[0], ""), caster)
        elif focus:
            spells.add_paid(found, "focus points", int(focus[1]), names, "focus", at_rank)
        elif kind in ("Prepared", "Innate"):
            spells.add_daily(found, 1, names, f"rank {rank}", at_rank)
        spells.add_free(found, names, at_rank, only_marked=True)
    if cantrips := re.search(rf"\bCantrips(?: \({spells.ORDINAL}\))? (.*)", wording):
        spells.add_free(found, cantrips[2], evolve(caster, level=int(cantrips[1] or 1)))


def _read_defences(text: str, found: Findings) -> None:
    for kind, label in {"immune": "Immunities", "weak": "Weaknesses", "resist": "Resistances"}.items():
        line = re.search(rf"\b{label}:?\s((?:\([^()]{{0,200}}\)|[^;\n(]|(?<=,)\n|\n(?=[a-z\d(])){{1,500}}+)", text)
        for item in listed(flat(line[1]).lower().rstrip(".") if line else ""):
            _read_defence(kind, item, found)
    health = re.search(r"(?:^|[\d;)] )HP:? \d.{0,200}", text[max(text.find("\nAC"), 0) :], re.MULTILINE)
    if health and (hardness := re.search(r"[;,] Hardness ([1-9]\d?)", health[0])):
        found.add_defence("resist", f"all:{hardness[1]}")
    for heals in re.finditer(_HEALING, text):
        label, proviso = heals[1].lower(), flat(heals[3] or "").lower()
        if not proviso or proviso.startswith("deactivated by "):
            stopped_by = re.findall(rf"\b(?:{any_of(_TAGS)}|{_TYPES})\b", proviso)
            found.add_healing(label, int(heals[2]), stopped_by, while_up=label == "fast healing")


def _read_defence(kind: str, item: str, found: Findings) -> None:
    entry = re.fullmatch(_DEFENCE, item)
    passes = listed(entry[3] or "", r",? or |,? and |, ") if entry else []
    is_plain = entry and len(item) < 200 and all(re.fullmatch(r"[a-z]{1,15}(?: [a-z]{1,15})?", tag) for tag in passes)
    if not (entry and is_plain) or (kind == "immune") == bool(entry[2]) or len(entry[1] + "".join(passes)) > 80:
        found.doubt_defence(kind, item)
        return
    if entry[4]:
        found.doubt_defence(kind, entry[4].strip("; "))
    against = entry[1].removesuffix(" damage") if entry[1] != "persistent damage" else entry[1]
    amount = f":{entry[2]}" if entry[2] else ""
    found.add_defence(kind, against + amount + "".join(f"/{_TAGS.get(tag, tag)}" for tag in passes[:5]))
