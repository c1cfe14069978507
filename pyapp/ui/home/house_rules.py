"""This module lists the house rules on the first screen."""

from functools import lru_cache

from htpy import Node

from pyapp.engine.text import counted
from pyapp.formats import house_rules
from pyapp.formats.data.unreadable import Unreadable
from pyapp.library import Library
from pyapp.library.house_rules import FOLDER
from pyapp.ui.views import home
from pyapp.ui.views.home import LibraryItem, rules_named


def draw_house_rules(library: Library) -> Node:
    folder = library.folder(FOLDER)
    return home.house_rules([_item(name, folder.get(name) or "") for name in sorted(folder.keys(), key=str.casefold)])


@lru_cache(256)
def _item(name: str, text: str) -> LibraryItem:
    try:
        rule = house_rules.read(text)
    except Unreadable as unreadable:
        return LibraryItem(name, name, "", str(unreadable))
    options = f" · {counted(len(rule.options), 'option')} set" if rule.options else ""
    return LibraryItem(name, name, rules_named(rule.system, rule.game) + options)
