"""Join the page's style sheets and their icons into one file, since each request delays the first paint."""

import re
from urllib.parse import quote

from pyapp.tools.sources import Files

JOINED = "static/css/page.css"

_LINK = re.compile(r' *<link rel="stylesheet" href="(static/css/[^"]+)">\n')
_ICON = re.compile(r'url\("\.\./(icons/[^"]+\.svg)"\)')


def join_styles(files: Files) -> Files:
    page = files["index.html"].decode()
    sheets = _LINK.findall(page)
    text = "\n".join(files[name].decode() for name in sheets)
    text = _ICON.sub(lambda icon: 'url("data:image/svg+xml,' + quote(files["static/" + icon[1]].strip()) + '")', text)
    page = _LINK.sub(lambda link: link[0].replace(link[1], JOINED) if link[1] == sheets[0] else "", page)
    return {**files, "index.html": page.encode(), JOINED: text.encode()}
