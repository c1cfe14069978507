"""Build the GM's manual from `docs/`: its pages, the handouts, the index for searching, and the rulebook."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from pyapp.catalogue import SYSTEMS
from pyapp.formats.notation.manual import RULEBOOK
from pyapp.tools.manual import layout
from pyapp.tools.manual.markdown import Page, Passage, read_pages
from pyapp.tools.sources import PAGE, Files

DOCS = PAGE / "docs"


@cache
def pages() -> list[Page]:
    return read_pages(DOCS, [*sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("handouts/*.md"))])


def site_files() -> Files:
    chapters = layout.chapters(pages())
    return {
        "manual/index.html": layout.front_page(chapters).encode(),
        **{f"manual/{page.address}": layout.whole_page(page, chapters).encode() for page in pages()},
        **{f"manual/{image}": (DOCS / image).read_bytes() for page in pages() for image in page.images},
        "manual/search.json": _packed(list(_searched(page for each in chapters.values() for page in each))),
        RULEBOOK: rulebook(),
    }


def rulebook() -> bytes:
    """List the statements of each rule by its number. A rule may be stated for all, and again for one system."""
    rules: dict[str, list[dict[str, str]]] = {}
    for page in pages():
        for rule in page.rules:
            system = page.name if page.name in SYSTEMS else ""
            rules.setdefault(rule.anchor, []).append({**_entry(page, rule), "html": rule.html, "system": system})
    return _packed(rules)


def _searched(searched: Iterable[Page]) -> Iterable[dict[str, str]]:
    for page in searched:
        yield from ({**_entry(page, rule), "rule": rule.anchor} for rule in page.rules)
        yield from (_entry(page, section) for section in page.sections if section.text)


def _entry(page: Page, passage: Passage) -> dict[str, str]:
    address = f"{page.address}#{passage.anchor}"
    return {"address": address, "page": page.title, "heading": passage.heading, "text": passage.text}


def _packed(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
