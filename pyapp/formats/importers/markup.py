"""Turn HTML, Markdown and what a PDF copies into plain lines, with a tab between the cells of a table."""

import html
import re
import unicodedata

from pyapp.formats.importers.numbers import MINUS_SIGNS

_BLOCKS = "p|div|br|hr|li|tr|h[1-6]|section"
_ELEMENTS = (
    f"{_BLOCKS}|a|abbr|article|aside|b|big|blockquote|body|button|caption|center|cite|code|col|colgroup|dd|del|details|dl"
    "|dt|em|figcaption|figure|font|footer|head|header|html|i|ins|label|main|mark|nav|o:p|ol|pre|s|script|small|span|strike"
    "|strong|style|sub|summary|sup|table|tbody|td|tfoot|th|thead|title|u|ul|wbr"
)
# A word in angle brackets, such as `<buckles>`, is no tag. A tag is an element of HTML, or closes, or has attributes.
_TAG = rf"(?i)<(?:(?:{_ELEMENTS})\s*+/?|/[a-z][^<>]*+|[a-z]\w*+(?:-\w++)++|[a-z][^<>=\s]*+\s[^<>=]*+=[^<>]*+|![^<>]*+)>"
# Every repeat is bounded or stops at its own opening mark, so no pattern rescans the text.
_HTML = [
    (r"(?i)</t[dh]>\s{0,80}(?=<t[dh]\b)", "\t"),
    (rf"(?i)</?(?:{_BLOCKS})(?:\s*+/?|\s[^<>=]*+=[^<>]*+)>", "\n"),
    (_TAG, ""),
    (r"&#\d{8,}+;?", ""),
]
_LINKS = [
    (r"!\[[^\[\]]*+\]\([^()]*+\)|!\[\[[^\[\]]*+\]\]", ""),
    (r"\[([^\[\]]*+)\]\((?:[^()]|\([^()]*+\))*+\)", r"\1"),
    # Obsidian shows a link's alias, or else the last part of its path.
    (r"\[\[(?:[^\[\]|]*+\||(?:[^\[\]#/]*+[#/])++)?([^\[\]]*+)\]\]", r"\1"),
]
_INLINE = [
    (r"(?i)<br ?/?>", "\n"),
    (_TAG, ""),
    (r"\\([^\w\s])|[*`]|==|~~|(?<![^\W_])_++|_++(?![^\W_])", r"\1"),
]
_MARKDOWN = [
    *_LINKS,
    (r"(?m)^[ \t>]*+(?:\[!\w{1,20}\][+-]? ?)?(?:#++ ?|[-+•] (?=[*_a-zA-Z]))?", ""),
    (r"(?m)\{\{[\w,:-]*+|\}\}|::|==|^```.*|^\\(?:page|column)$|[*`\\]|(?<![^\W_])_++|_++(?![^\W_])", ""),
    (r"(?m)^(?=[^\n]{3})[-=:| ]++$|^:$", ""),
    (r"(?m)^\| ?|\| *+$", ""),
    (r"\|", "\t"),
]
_TYPESETTING = [
    (r"(?<=[\s(])(?:—|--)(?=\d)", "-"),
    (r"[^\S\t\n]++", " "),
    (r" ?\t ?", "\t"),
    (r"(?m)^[ \t]++| $", ""),
    (r"\n\n++", "\n"),
]
_TITLE = re.compile(r"(?im)^[ \t>]*+(?:#{1,6} .++|\[!\w++\].++|\*\*[^*\n]++\*\*[ \t]*+$)|<h[1-6]\b.{0,300}?</h[1-6]>")
# A footnote mark would otherwise become one more digit of the number before it.
_INVISIBLE = str.maketrans(dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"))


def plain_text(text: str) -> str:
    text = html.unescape(_replace(_HTML, text))
    text = unicodedata.normalize("NFKC", _break_long_runs(text.translate(_INVISIBLE))).translate(MINUS_SIGNS)
    return _replace(_TYPESETTING, _replace(_MARKDOWN, text)).strip("\n")


def titles(text: str) -> set[str]:
    """Return the lines that are headings, or are bold from end to end, as `plain_text` writes them."""
    return set(plain_text("\n".join(_TITLE.findall(text))).split("\n"))


def link_labels(text: str) -> str:
    """Replace each Markdown link with the words that it shows."""
    return _replace(_LINKS, text) if "[" in text else text


def inline_text(text: str) -> str:
    """Remove the links and emphasis from one value, such as a table's cell."""
    return _replace(_INLINE, link_labels(text)).strip()


def _break_long_runs(text: str) -> str:
    """Normalising sorts each run of combining marks, in quadratic time. A space now and then ends the run."""
    return re.sub(r"[^\x00-\x7f]{200}", r"\g<0> ", text)


def _replace(rules: list[tuple[str, str]], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text
