"""Each click redraws some marks, lanes and cards. Those are written here, in a fraction of the time that htpy takes."""

from collections.abc import Mapping

from markupsafe import Markup, escape


def element(tag: str, attributes: Mapping[str, object], *content: Markup) -> Markup:
    """Write an element, without the attributes that are None. Text has to be escaped to count as `content`."""
    written = [f' {key}="{_quoted(str(value))}"' for key, value in attributes.items() if value is not None]
    return Markup(f"<{tag}{''.join(written)}>{''.join(content)}</{tag}>")


def isolated(name: str) -> Markup:
    """Write a name so that a right-to-left one does not reorder what stands around it."""
    return element("bdi", {}, escape(name))


def _quoted(value: str) -> str:
    return value.replace("&", "&amp;").replace('"', "&#34;").replace("<", "&lt;").replace(">", "&gt;")
