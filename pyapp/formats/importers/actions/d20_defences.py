"""Read the damage reduction, resistances, immunities and healing of a creature of 3.5 or Pathfinder 1."""

import re

from pyapp.engine.commands.combat import PHYSICAL
from pyapp.formats.importers.actions.findings import Findings
from pyapp.formats.importers.actions.wording import any_of, flat, listed
from pyapp.games.conditions import D20

_ENERGY = ("acid", "cold", "electricity", "fire", "sonic", "force")
_TYPE = any_of(_ENERGY)
_TAG = any_of([*PHYSICAL, "magic", "epic", "silver", "cold iron", "adamantine", "good", "evil", "lawful", "chaotic"])
_IMMUNITIES = {name: (name,) for name in (*_ENERGY, *PHYSICAL, *D20, "poison", "disease", "sleep")} | {
    "paralysis": ("paralyzed",),
    "petrification": ("petrified",),
    "stun": ("stunned",),
    "stunning": ("stunned",),
    "fatigue": ("fatigued",),
    "exhaustion": ("exhausted",),
    "confusion": ("confused",),
    "blindness": ("blinded",),
    "fear": ("shaken", "frightened", "panicked"),
    "weapon damage": ("physical",),
}
# The prose below a block speaks of other creatures, and of other times.
_QUALITIES = r"(?:Special\sQualities|\bSQ):?\s((?:[^\n]|\n(?=[a-z\d(+])){1,800}+)"
_DEFENSE = (
    r"(?s)\b(?:hp|HP):? \d.{0,1200}?"
    r"(?=\n(?i:offense|speed|spd|melee|attacks?|special abilities)\b|[;.] (?:Spd|Speed|Melee) |\Z)"
)
_AND = r"(?:,? and |,? or |, )"


def read(text: str, found: Findings) -> None:
    defense, qualities = re.search(_DEFENSE, text), re.search(_QUALITIES, text)
    lines = "\n".join([defense[0] if defense else "", qualities[1] if qualities else ""])
    wording = flat(re.sub(r"\n(?=[A-Z])", "; ", lines)).lower()
    for points, passes in re.findall(r"\b(?:dr|damage reduction):? ([1-9]\d?)/ ?([^,;.]{1,60})", wording)[:5]:
        _read_reduction(points, passes.strip(), found)
    amount = rf"({_TYPE}) ([1-9]\d?)\b"
    for run in re.findall(rf"\bresist(?:ances?)?(?: to|:)? ((?:{_TYPE} \d\d?\b(?! \(){_AND}?){{1,6}})", wording):
        for kind, points in re.findall(amount, run):
            found.add_defence("resist", f"{kind}:{points}")
    for kinds, points in re.findall(rf"\bresistance to ((?:{_TYPE}{_AND}){{1,5}}{_TYPE}) ([1-9]\d?)\b", wording):
        for kind in re.findall(_TYPE, kinds):
            found.add_defence("resist", f"{kind}:{points}")
    for kind, points in re.findall(rf"\b({_TYPE}) resistance ([1-9]\d?)\b", wording):
        found.add_defence("resist", f"{kind}:{points}")
    for run in re.findall(r"\bimmun(?:e|ity|ities)(?: to|:)? ([^;.]{1,300})", wording):
        for item in listed(re.split(r"\b(?:resist|vulnerab)", run)[0], _AND):
            for name in _IMMUNITIES.get(item.removeprefix("immunity to "), ()):
                found.add_defence("immune", name)
    for run in re.findall(rf"\bvulnerab(?:le|ility|ilities)(?: to|:)? ((?:{_TYPE}\b(?! iron){_AND}?){{1,6}})", wording):
        for kind in re.findall(_TYPE, run):
            found.add_defence("weak", kind)
    for label, points, proviso in re.findall(
        r"\b(regeneration|fast healing) ([1-9]\d?)\b( \([^()]*+\)| in\b)?", wording
    ):
        if label == "regeneration" or not proviso:
            stopped_by = re.findall(rf"\b(?:{_TAG}|{_TYPE})\b", proviso)
            found.add_healing(label, int(points), stopped_by, while_up=label == "fast healing")


def _read_reduction(points: str, passes: str, found: Findings) -> None:
    if passes in ("-", "—", "--"):
        found.add_defence("resist", f"physical:{points}")
    elif re.fullmatch(rf"{_TAG}(?: or {_TAG}){{0,3}}", passes):
        found.add_defence("resist", f"physical:{points}/{passes.replace(' or ', '/')}")
    elif re.fullmatch(rf"{_TAG} and {_TAG}", passes):
        found.add_defence("resist", f"physical:{points}/{passes}")
    else:
        found.doubt_defence("resist", f"DR {points}/{passes}")
