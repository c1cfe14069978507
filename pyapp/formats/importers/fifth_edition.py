"""Read what the wording of a 5e stat block says, whichever format carried it."""

import re

from attrs import evolve

from pyapp.engine.state.statblock import Game, StatBlock
from pyapp.formats.importers.numbers import find
from pyapp.formats.importers.validation import explain_blanks

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNT = "|".join([*_WORDS, r"\d{1,2}"])
_ATTACKS = re.compile(rf"(?<!to )\b({_COUNT}) (?:(?!of |with )[\w'’-]{{1,30}} ){{0,5}}?attacks?\b")
_MULTIATTACK = re.compile(r"multiattack\b(?: ?\([^()]{0,80}\))?[.:\s]{1,3}(.{0,400})")
_END_OF_ROUTINE = re.compile(r"[.:;—]|--|\bor\b|\bonly\b|\binstead\b")
_LEGENDARY_USES = re.compile(rf"(?:take|has) ({_COUNT}) legendary action|legendary action uses:? (\d{{1,2}})")
_CASTER_LEVEL = r"\b(\d{1,2})(?:st|nd|rd|th)[- ]{1,2}level spellcaster"
_ADVANTAGE = re.compile(r"has advantage on (?:[\w ,()]{0,60} and (?:on )?)?initiative(?: rolls| checks)?(?:\.| and )")
_NO_LEGENDARY_USES = "It has legendary actions, but not how many a round. Most have 3."


def edition(text: str) -> Game:
    """Tell the edition by how attacks and saves are worded, which changed in 2024."""
    lowered = text.lower()
    is_2024 = any(phrase in lowered for phrase in ("melee attack roll:", "ranged attack roll:", "saving throw: dc"))
    return "5e2024" if is_2024 else "5e2014"


def challenge(rating: str) -> str:
    rating = rating.rstrip("0").rstrip(".") if "." in rating else rating
    return {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}.get(rating, rating)


def hit_dice(formula: str) -> int | None:
    return sum(map(int, re.findall(r"(?i)(?<!\d)(\d{1,3}) ?d\d", formula))) or None


def with_trait_values(block: StatBlock) -> StatBlock:
    """Add what only the traits and actions tell: attacks, legendary actions, caster level, advantage."""
    prose = " ".join(block.text.lower().split())
    uses = _LEGENDARY_USES.search(prose) if "legendary action" in prose else None
    caster_level = find(_CASTER_LEVEL, prose) if "level spellcaster" in prose else None
    multiattack = _MULTIATTACK.search(prose)
    attacks_once = "to hit" in prose or "attack roll:" in prose
    block = evolve(
        block,
        attacks=block.attacks or (_routine(multiattack[1]) if multiattack else 1 if attacks_once else None),
        legendary_actions=block.legendary_actions or (_number(uses[1] or uses[2]) if uses else None),
        caster_level=block.caster_level or caster_level,
        initiative_advantage=block.initiative_advantage or bool(_ADVANTAGE.search(prose)),
    )
    if multiattack:
        block = explain_blanks(block, "Its Multiattack gives no fixed number of attacks.", ["attacks"])
    if "\nlegendary actions\n" in block.text.lower():
        block = explain_blanks(block, _NO_LEGENDARY_USES, ["legendary_actions"])
    return block


def _routine(multiattack: str) -> int | None:
    """Count the attacks of the first routine: “three claw attacks and one bite attack, or…” is four."""
    first = _ATTACKS.search(multiattack)
    if not first or re.search(r"to hit|attack roll:|as many|equal to", multiattack[: first.end() + 10]):
        return None
    rest = _END_OF_ROUTINE.split(multiattack[first.end() :], maxsplit=1)[0]
    further = [] if rest.startswith(", one") and first[0] == f"{first[1]} attacks" else _ATTACKS.findall(rest)
    further += re.findall(rf"\band ({_COUNT}) with\b", rest) if rest.startswith(" with") else []
    return sum(map(_number, [first[1], *further]))


def _number(word: str) -> int:
    return _WORDS.index(word) + 1 if word in _WORDS else int(word)
