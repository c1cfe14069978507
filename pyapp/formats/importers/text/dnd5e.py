"""Read the layouts of 5e, 2014 and 2024."""

import re

from attrs import evolve

from pyapp.engine.state.statblock import Doubt, StatBlock
from pyapp.formats.importers.fifth_edition import edition, hit_dice, with_trait_values
from pyapp.formats.importers.numbers import NUMBER, find, fixed_number
from pyapp.formats.importers.text import ability_table
from pyapp.formats.importers.text.ability_table import Ability
from pyapp.formats.importers.text.heading import SIZE, TYPE, Above, Heading
from pyapp.formats.importers.validation import ABILITIES, abilities, explain_blank_abilities

_AC = r"\b(?:Armou?r Class|AC)[:.]?\s{0,2}"
_HP = r"\b(?:Hit Points|HP)\b[:.]?\s{0,2}"
_INITIATIVE = r"\bInit(?:iative)?(?: Bonus)?:?\s{0,2}"
# A label is not the last word of a phrase, as in “its allies gain initiative +2”.
_STARTS_VALUE = r"(?:(?<![a-z] )|(?<=ft )|(?<=feet )|(?<=armor )|(?-i:(?=Init)))"
_OTHER_CREATURES = re.compile(r"(?i)\n(?:Examples?|Variants?|Variations?)(?=[:\n])")
_GAP = rf"(?:(?!{_AC}\d|\btouch \d|\bFort(?:itude)?:? [+-])[\s\S]){{0,250}}?"

# The AC of an object in an action, such as a web's, stands in mid-line and has no speed after it.
# Nor is it an anchor in a sentence, as in “it has AC 15”.
ANCHOR = (
    rf"(?<!\bhas )(?<!\bhave )(?<!\bwith )(?<!\ban )(?<!\bits ){_AC}(?=\d(?>{_GAP}{_HP}){_GAP}(?:\bSpeed:?\s|\bSTR\b))"
    rf"|^{_AC}(?!.{{0,100}}\b(?:touch|Fort))(?=\d.{{0,100}}(?:\n.{{0,60}})?\n{_HP}\d)"
    rf"|^{_HP}(?=\d.{{0,40}}\n{_AC}\d)(?:.*+\n){_AC}"
)


def heading(above: Above) -> Heading:
    table = above.last_match(rf"^{ability_table.ONLY_A_TABLE}\Z", lines=40)
    if table and (found := _heading(evolve(above, text=above.text[: table.start()]))).name:
        return evolve(found, length=found.length + len(table[0]))
    return _heading(above)


def _heading(above: Above) -> Heading:
    kind = above.last_match(rf"^{SIZE}\b(?=.*\b{TYPE})(?!.*\.$)", lines=4)
    if kind and not _is_name_only(above.text[kind.start() :]):
        return above.name_before(kind)
    # The size and type share a line with the name, or the type is one of the author's own.
    kind = above.last_match(rf"\b{SIZE}(?: or {SIZE})? (?:{TYPE}s?\b(?= ?[,(]| of )|[\w ()]{{1,40}},)", lines=2)
    return above.name_before(kind or above.last_match(r"^Initiative\b", lines=2))


def read(title: Heading, text: str) -> list[StatBlock]:
    top = _OTHER_CREATURES.split(text[: title.length + 1500], maxsplit=1)[0]
    found = ability_table.read(top[title.length :]) or ability_table.read(top[: title.length])
    misprinted = [short for short, entry in found.items() if entry.is_misprinted]
    found = {short: entry for short, entry in found.items() if short not in misprinted}
    dexterity, constitution = (found.get(short, Ability()) for short in ("dex", "con"))

    initiative = find(rf"{_STARTS_VALUE}{_INITIATIVE}(?:1?d20 ?)?([+-] ?{NUMBER}|0\b)", top)
    # With no sign, the number may be a bonus, a score or a roll.
    prints_initiative = initiative is not None or re.search(rf"(?im)^{_INITIATIVE}\d", top)
    game = "5e2024" if prints_initiative and not re.search(r"(?i)weapon attack:", text) else edition(text)
    save = find(rf"\b(?:Saving Throws|Saves)\b[^.]{{0,80}}?\bCon(?:stitution)?:?\s?([+-] ?{NUMBER})", top)
    armor, health = (_after(label, top[title.length :]) for label in (_AC, _HP))
    block = StatBlock(
        name=title.name,
        game=game,
        scores=abilities(lambda short: found.get(short, Ability()).score),
        modifiers=abilities(lambda short: found.get(short, Ability()).modifier),
        level=hit_dice(health.partition(")")[0]),
        constitution_save=next((n for n in (save, constitution.save, constitution.modifier) if n is not None), None),
        max_hp=fixed_number(health),
        ac=fixed_number(armor),
        initiative=dexterity.modifier if game == "5e2014" and not prints_initiative else initiative,
        text=text,
        doubts=tuple(Doubt(ABILITIES[short], "Its score and its modifier disagree.") for short in misprinted),
    )
    if block.ac is not None and re.search(r"(?i)\bform\b", armor):
        block = evolve(block, doubts=(*block.doubts, Doubt("ac", f"This is the first of several: {armor}.")))
    return [with_trait_values(explain_blank_abilities(block))]


def _is_name_only(lines: str) -> bool:
    """Huge Giant Crab is a name, if nothing stands above it to be one and no alignment follows."""
    return "," not in lines and "(" not in lines and len(lines.split()) > 2 and "\n" not in lines.strip()


def _after(label: str, text: str) -> str:
    match = re.search(rf"(?i){label}(.{{0,120}}(?:\n\(.{{0,40}})?)", text)
    return match[1] if match else ""
