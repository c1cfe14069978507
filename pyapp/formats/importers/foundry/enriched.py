"""Write Foundry's enriched text, which is HTML with links and inline rolls, as plain words and dice."""

import re

from pyapp.formats.importers.batch import MAX_TEXT
from pyapp.formats.importers.markup import plain_text

_INSIDE = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+"
_LABELLED = re.compile(rf"(?:\[\[{_INSIDE}\]\]|[@&]\w{{1,20}}\[[^\[\]]*+\])\{{([^{{}}]*+)\}}")
_ROLL = re.compile(rf"\[\[(?:/[a-z]{{1,10}})? ({_INSIDE})\]\]")
_LINK = re.compile(rf"[@&]\w{{1,20}}\[({_INSIDE})\]")
_PF2_LINK = re.compile(rf"@(Check|Damage|Template)\[({_INSIDE})\](?:\{{([^{{}}]*+)\}})?")
_OPTIONS = re.compile(r" (?:average|extended|\w++=\S++)| ?#.*")
# These stand for a text that is kept elsewhere, or for something to drag onto a token.
_NO_WORDS = re.compile(
    r"@Localize\[[^\[\]]*+\]|@UUID\[Compendium\.pf2e\.[\w-]{1,40}-effects\.[^\[\]]*+\](?:\{[^{}]*+\})?(?=</p>)"
)
_ID = re.compile(r"(?=\w*?[a-z][A-Z0-9]|\w*?[A-Z]{2})[A-Za-z0-9]{16}")
_GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">([123AaDdTtRrFf])</span>')
_GLYPHS = {"1a": "one-action", "2d": "two-actions", "3t": "three-actions", "r": "reaction", "f": "free-action"}
_SUM = re.compile(r"(floor|ceil|(?<![a-z]))\((\d{1,3})(?: ?([-+*/]) ?(\d{1,3}))?\)")


def prose(markup: str) -> str:
    """Return an item's description as one line."""
    return " ".join(paragraphs(markup).split())


def paragraphs(markup: str, rank: int | None = None) -> str:
    """Return a description with a line for each paragraph. A spell's formulas are worked out for its `rank`."""
    text = _NO_WORDS.sub("", markup[:MAX_TEXT].replace("&amp;", "&"))
    text = _GLYPH.sub(lambda glyph: next(f"[{name}]" for key, name in _GLYPHS.items() if glyph[1].lower() in key), text)
    if "@item." in text or "@actor." in text:
        text = _worked_out(text, rank)
    text = _LABELLED.sub(r"\1", _PF2_LINK.sub(_pf2_link, text))
    text = _ROLL.sub(lambda roll: _OPTIONS.sub("", roll[1]), text)
    text = _LINK.sub(_last_name, text)
    return plain_text(re.sub(r"(?<=[\d)])\[([\w, ]{1,40})\]", lambda kind: " " + re.sub(", ?", " ", kind[1]), text))


def _last_name(link: re.Match[str]) -> str:
    name = _OPTIONS.sub("", link[1]).rpartition(".")[2]
    return "(see the book)" if _ID.fullmatch(name) else name


def _worked_out(text: str, rank: int | None) -> str:
    text = re.sub(r"@actor\.level\b", "level", text)
    if rank is None:
        return re.sub(r"@item\.(level|rank)\b", r"\1", text)

    def formula(link: re.Match[str]) -> str:
        filled, changes = re.subn(r"@item\.(?:level|rank)\b", str(rank), link[0])
        for _ in range(4 if changes else 0):
            filled = _SUM.sub(_sum, filled)
        return filled

    return _ROLL.sub(formula, _PF2_LINK.sub(formula, text))


def _sum(found: re.Match[str]) -> str:
    first, second = int(found[2]), int(found[4] or 0)
    if found[3] == "/" and second:
        return str(-(-first // second) if found[1] == "ceil" else first // second)
    return str({"-": first - second, "*": first * second}.get(found[3], first + second))


def _pf2_link(link: re.Match[str]) -> str:
    """Write a check, damage or area of the pf2e system as its books do: `DC 19 basic Reflex`, `4d6 fire`."""
    first, *others = link[2].split("|")
    options = {key: value for key, _, value in (option.partition(":") for option in (first, *others))}
    kind = options.get("type", first)
    if link[1] == "Check":
        check = f"{'basic ' if options.get('basic', 'false') != 'false' else ''}{kind.replace('-', ' ').title()}"
        return f"DC {options['dc']} {check}" if options.get("dc", "").isdigit() else link[3] or check
    if link[1] == "Damage":
        parts = re.sub(r"\(([\dd+ -]{1,20})\)", r"\1", first).replace("],", "] plus ")
        parts = re.sub(r"\(([^()]{1,20})\[(splash|precision)\]\)", r"\1 \2", parts)
        return link[3] or " ".join(re.sub(r"[\[\],]|untyped|healing", " ", parts).split())
    return link[3] or (f"{options['distance']}-foot {kind}" if "distance" in options else kind.title())
