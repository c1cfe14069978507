"""Read creatures out of what other tools write. `read` recognises the format."""

import re

from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.importers import foundry_combat, json_files, obsidian, roll20_order, spreadsheet, text
from pyapp.formats.importers.batch import MAX_BYTES, Batch, Lookup, Problem

__all__ = ["MAX_BYTES", "Batch", "Lookup", "Problem", "Unreadable", "read"]

_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "This is an image. Copy the stat block as text and paste that.",
    rb"%PDF-": "This is a PDF file. Copy the stat block out of it and paste that.",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "This is a workbook, document or archive. Paste its contents, or save it as CSV.",
}
_FENCED = re.compile(r"\s*+```(?!encounter)\w*+\n([^`]*+)```\s*+", re.IGNORECASE)
_SAVE_AS_UTF8 = "This is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”), or paste its contents."


def read(source: str | bytes, bestiary: Lookup | None = None) -> Batch:
    """Read every creature in a file or a paste. Raise Unreadable if there is none."""
    if len(source if isinstance(source, bytes) else source[: MAX_BYTES + 1].encode(errors="replace")) > MAX_BYTES:
        raise Unreadable(f"This is larger than {MAX_BYTES // 2**20} MB. Import it in parts.")
    content = _decode(source) if isinstance(source, bytes) else source
    if "\0" in content:
        raise Unreadable(_SAVE_AS_UTF8)
    content = re.sub(r"\r\n?", "\n", content.replace("\ufeff", ""))
    if fenced := _FENCED.fullmatch(content):
        content = fenced[1]
    if not content.strip():
        raise Unreadable("This is empty.")

    batch = (
        foundry_combat.read(content)
        or roll20_order.read(content)
        or json_files.read(content)
        or obsidian.read(content, bestiary)
        or spreadsheet.read(content)
        or text.read(content)
    )
    if batch is None:
        raise Unreadable(
            "No stat block or roster was found. A stat block needs its top lines, with its AC and hit points. "
            "A roster needs a header row, such as Name, HP, AC, Init."
        )
    if not batch.blocks:
        raise Unreadable(str(batch.problems[0]) if batch.problems else f"No creatures are listed ({batch.format}).")
    return batch


def _decode(source: bytes) -> str:
    for signature, message in _NOT_TEXT.items():
        if re.match(signature, source, re.DOTALL):
            raise Unreadable(message)
    try:
        return source.decode()
    except UnicodeDecodeError as error:
        raise Unreadable(_SAVE_AS_UTF8) from error
