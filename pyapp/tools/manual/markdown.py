"""Read the manual's Markdown into pages of HTML, each with its sections and its numbered rules.

A rule is a list item, a paragraph or a table row that begins with its number in bold, or a heading that begins with it.
In a handout, `[6](time:potion)` is a time of the book's that a table's own may replace.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

import htpy as h
from attrs import frozen
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from markupsafe import Markup, escape

from pyapp.formats.notation.manual import RULE_NUMBER

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# What scrolls sideways has to be in reach of the keyboard.
_SCROLLING = {
    "<table>": '<div class="scrolls" tabindex="0"><table>',
    "</table>": "</table></div>",
    "<pre>": '<pre tabindex="0">',
}


@frozen
class Passage:
    """A passage is a section of a page, or a rule. A section's text leaves out the rules in it."""

    anchor: str
    heading: str
    text: str
    html: str = ""
    listed: bool = False
    """The table of contents names it."""


@frozen
class Page:
    name: str
    """This is the path within `docs/`, without `.md`."""
    title: str
    html: str
    sections: tuple[Passage, ...]
    rules: tuple[Passage, ...]
    images: tuple[str, ...]

    @property
    def address(self) -> str:
        return f"{self.name}.html"


def read_pages(folder: Path, paths: Iterable[Path]) -> list[Page]:
    trees = {
        path.relative_to(folder).with_suffix("").as_posix(): Node(_MARKDOWN.parse(path.read_text("utf-8")))
        for path in paths
    }
    stated = {name: {number for number, _ in _rules(tree)} for name, tree in trees.items()}
    return [_page(name, tree, stated) for name, tree in trees.items()]


def _page(name: str, tree: Node, stated: Mapping[str, set[str]]) -> Page:
    rules, headings = list(_rules(tree)), [node for node in tree.children if node.type == "heading"]
    _set_anchors(headings, rules)
    in_rules = {id(node) for _, nodes in rules for node in nodes}
    sections = [
        Passage(_anchor(each), _text(each), _texts(_after(each), in_rules), listed=each.tag == "h2")
        for each in headings
    ]
    texts = [(_heading_over(nodes[0]), _rule_text(nodes)) for _, nodes in rules]
    for node in list(tree.walk()):
        if node.type == "inline" and node.token and node.parent not in headings:
            node.children = Node(list(_linked(node.token.children or [], name, stated))).children
        elif node.type in ("th", "td"):
            node.attrs.pop("style", None)  # The site's policy forbids it.
    passages = (Passage(number, *text, _rule_html(nodes)) for (number, nodes), text in zip(rules, texts, strict=True))
    images = (_within_docs(name, str(node.attrs["src"])) for node in tree.walk() if node.type == "image")
    title = sections[0].heading if sections else name
    return Page(name, title, _html([tree]), tuple(sections), tuple(passages), tuple(images))


def _rules(tree: Node) -> Iterator[tuple[str, list[Node]]]:
    """Yield each rule's number with the blocks that state it."""
    for node in tree.walk():
        if node.type in ("list_item", "tr") and (number := _number(node)):
            yield number, [node]
        elif node.parent is tree and node.type in ("paragraph", "heading") and (number := _number(node)):
            yield number, [node, *takewhile(lambda each: not any(map(_number, each.walk())), _after(node))]


def _number(node: Node) -> str:
    """Give the number of the rule that a block begins, or an empty text."""
    first = node
    while first.type != "inline" and first.children:
        first = first.children[0]
    if node.type not in ("list_item", "tr", "paragraph", "heading") or first.type != "inline":
        return ""
    found = re.match(rf"\*{{{0 if node.type == 'heading' else 2},2}}({RULE_NUMBER})\b", first.content)
    return found[1] if found else ""


def _after(node: Node) -> Iterator[Node]:
    """Yield the blocks that follow one, up to the next heading."""
    while (following := node.next_sibling) and following.type != "heading":
        yield (node := following)


def _heading_over(node: Node) -> str:
    while node.parent and not node.parent.is_root:
        node = node.parent
    earlier = node.siblings[: node.siblings.index(node)]
    return next((_text(each) for each in reversed(earlier) if each.type == "heading" and not _number(each)), "")


def _set_anchors(headings: Sequence[Node], rules: Sequence[tuple[str, list[Node]]]) -> None:
    """Give headings the anchors that GitHub would, so that one link serves in both places, and rules their numbers."""
    used: Counter[str] = Counter()
    slugs = [(re.sub(r"[^\w -]", "", _text(each).lower()).replace(" ", "-"), each) for each in headings]
    numbers = [(number, nodes[0]) for number, nodes in rules]
    for anchor, node in [*slugs, *numbers]:
        node.attrs["id"] = f"{anchor}-{used[anchor]}" if used[anchor] else anchor
        used[anchor] += 1
    for _, node in numbers:
        node.attrs["class"] = "stated"


def _anchor(node: Node) -> str:
    return str(node.attrs["id"])


def _linked(tokens: Sequence[Token], page: str, stated: Mapping[str, set[str]]) -> Iterator[Token]:
    """Point links at the built pages, and link each rule's number. A link out of the manual keeps only its words."""
    within, dropped, time = 0, False, ""
    for token in tokens:
        within += token.nesting if token.tag in ("a", "strong") else 0
        if token.type == "link_open":
            address = urlsplit(str(token.attrs["href"]))
            time = address.path if address.scheme == "time" else ""
            is_local = bool(address.path) and not address.scheme
            dropped = is_local and _within_docs(page, address.path).removesuffix(".md") not in stated
            if is_local:
                token.attrs["href"] = address._replace(path=address.path.removesuffix(".md") + ".html").geturl()
        if token.type == "text" and not within:
            yield Token("html_inline", "", 0, content=_with_citations(token.content, page, stated))
        elif time and token.tag == "a":
            yield token.copy(tag="span", attrs={"data-time": time} if token.nesting > 0 else {})
        elif not (dropped and token.tag == "a"):
            yield token


def _with_citations(text: str, page: str, stated: Mapping[str, set[str]]) -> str:
    def link(found: re.Match[str]) -> str:
        # The page's own statement of a rule comes first, and then the one that all systems share.
        homes = [name for name in (page, "rules", *stated) if found[0] in stated.get(name, ())]
        if not homes:
            return found[0]
        address = posixpath.relpath(f"{homes[0]}.html", posixpath.dirname(page) or ".")
        return str(h.a(".cite", href=f"{address}#{found[0]}", data_rule=found[0])[found[0]])

    return re.sub(rf"\b{RULE_NUMBER}\b", link, str(escape(text)))


def _within_docs(page: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))


def _html(nodes: Iterable[Node]) -> str:
    tokens = [token for node in nodes for token in node.to_tokens()]
    written: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    for plain, scrolling in _SCROLLING.items():
        written = written.replace(plain, scrolling)
    return written


def _cells(row: Node) -> list[tuple[str, Node]]:
    """Pair the cells after a row's first with the names of their columns."""
    assert row.parent
    assert row.parent.parent
    names = row.parent.parent.children[0].children[0].children
    return [(_text(name), cell) for name, cell in zip(names, row.children, strict=True)][1:]


def _rule_html(nodes: Sequence[Node]) -> str:
    if nodes[0].type == "tr":
        return str(h.dl[([h.dt[name], h.dd[Markup(_html(cell.children))]] for name, cell in _cells(nodes[0]))])
    return _html(nodes[0].children if nodes[0].type == "list_item" else nodes)


def _rule_text(nodes: Sequence[Node]) -> str:
    if nodes[0].type == "tr":
        return "\n".join([_number(nodes[0]), *(f"{name}: {_text(cell)}" for name, cell in _cells(nodes[0]))])
    return _texts(nodes)


def _texts(nodes: Iterable[Node], left_out: Iterable[int] = ()) -> str:
    return "\n".join(filter(None, (_text(node, left_out) for node in nodes if id(node) not in left_out)))


def _text(node: Node, left_out: Iterable[int] = ()) -> str:
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "fence" | "code_block":
            # In a transcript, a line of an answer must not look like a command.
            return re.sub(r"(?m)^> ", "› ", node.content.rstrip())
        case "softbreak" | "hardbreak":
            return " "
        case "inline" | "strong" | "em" | "link":
            return "".join(map(_text, node.children))
        case "tr":
            return " | ".join(map(_text, node.children))
    return _texts(node.children, left_out)
