"""Read a 5e creature's saves, resistances, vulnerabilities, immunities and regeneration."""

import re

from pyapp.engine.commands.combat import DAMAGE_TYPES, PHYSICAL
from pyapp.formats.importers.actions.fifth.entries import Entry
from pyapp.formats.importers.actions.fifth.outcomes import TYPE
from pyapp.formats.importers.actions.findings import Findings
from pyapp.formats.importers.actions.wording import BONUS, any_of, flat, listed, number
from pyapp.formats.importers.text import ability_table
from pyapp.games.conditions import FIFTH_EDITION

_KINDS = {"vul": "weak", "res": "resist", "imm": "immune"}
_LABEL = r"(?:Damage |Condition )?(?:[Vv]ulnerabilit|[Rr]esistance|[Ii]mmunit)(?:ies|s)"
_NEXT = rf"\s(?=[A-Z])(?:{_LABEL}|Senses|Languages|Challenge|CR|Gear|Skills|Saving Throws)\b"
_LINE = (
    rf"(?<=\s)(?=[A-Z])({_LABEL}|(?:Damage|Condition) (?:Vulnerability|Resistance|Immunity)):?"
    r"((?:(?!" + _NEXT + r")(?:[^\n]|(?<=[,;])\n|\n(?=[a-z]))){0,400}+)"
)
_WEAPONS = any_of(PHYSICAL)
_PHYSICAL = rf"(non-?magical )?((?:{_WEAPONS}(?:,? and |, |/)?){{1,3}}+)(?: damage)?( (?:from|that|by|not|\()[^;,]*+)?"
_NONMAGICAL = (
    r"(?: (?:from|that is|by) non-?magical(?: attacks| weapons)?)?"
    r"(?: (?:that aren't|that are not|not made with) (silver|adamantine)(?:ed)?(?: weapons)?)?"
    r"|(?: from non-?magical/non-?(silver|adamantine)(?:ed)? (?:attacks|weapons))"
)
_REGENERATES = (
    r"regains ([1-9]\d{0,2}) hit points at the start of (?:each of )?(?:its|his|her|their) turns?(\.|$| if [^.]*+)"
)


def read(top: str, entries: list[Entry], found: Findings) -> None:
    _read_saves(top, found)
    seen = set()
    for label, wording in re.findall(_LINE, top)[:12]:
        kind = next(kind for start, kind in _KINDS.items() if start in label.lower())
        # A block that is based on another has its own line first.
        if label not in seen:
            seen.add(label)
            for segment in flat(wording).lower().rstrip(".").split(";"):
                _read_defences(kind, segment, found)
    for entry in entries:
        if entry.name == "Regeneration":
            _read_regeneration(entry.text.lower(), found)


def _read_saves(top: str, found: Findings) -> None:
    one = rf"(str|dex|con|int|wis|cha)[a-z]{{0,9}}:?\s?({BONUS})"
    if line := re.search(rf"Sav(?:ing [Tt]hrows|es):?((?i:[\s,;]{{1,3}}{one}){{1,6}})", top):
        found.saves = {short: number(bonus) for short, bonus in re.findall(one, line[1].lower())}
    elif re.search(r"(?i)\bsave\b|\d\s[+-]\d{1,2}\s[+-]\d", top[:1500]):
        for short, entry in ability_table.read(top[:1500]).items():
            if entry.save is not None and entry.save != entry.modifier and abs(entry.save) < 100:
                found.saves[short] = entry.save


def _read_defences(kind: str, segment: str, found: Findings) -> None:
    # A proviso at the end of a list may hold for all of it.
    if re.search(r"\b(?:while|when|if|unless)\b", re.sub(r"\([^()]*+\)", "", segment)):
        found.doubt_defence(kind, segment.strip())
        return
    physical = []
    for match in re.finditer(_PHYSICAL, segment):
        types, proviso = re.findall(_WEAPONS, match[2]), (match[3] or "").rstrip()
        if (tags := re.fullmatch(_NONMAGICAL, proviso)) and (match[1] or not proviso or "magical" in proviso):
            passes = "".join(f"/{tag}" for tag in ("magic" if match[1] or proviso else "", tags[1] or tags[2]) if tag)
            physical += [name + passes for name in (["physical"] if len(set(types)) == len(PHYSICAL) else types)]
        else:
            found.doubt_defence(kind, match[0])
    for item in listed(re.sub(_PHYSICAL, "", segment), r",|\band\b"):
        name = item.removesuffix(" damage")
        if name in DAMAGE_TYPES or (kind == "immune" and name in FIFTH_EDITION):
            found.add_defence(kind, name)
        elif name not in ("none", "-", "—"):
            found.doubt_defence(kind, item)
    for entry in physical:
        found.add_defence(kind, entry)


def _read_regeneration(text: str, found: Findings) -> None:
    heals = re.search(_REGENERATES, text)
    needs_life = bool(heals and re.match(r" if \w++ has at least (?:1|one) hit", heals[2]))
    if heals and (needs_life or "if" not in heals[2]):
        stops = re.search(r"\btakes ([^.]{1,120}), this trait doesn't", text)
        stopped_by = re.findall(TYPE, stops[1]) if stops else []
        found.add_healing("regeneration", int(heals[1]), stopped_by, while_up=needs_life)
