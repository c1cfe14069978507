"""The schema of all that Segue saves, and the changes to it that would break what was saved before.

A line is `PATH: TYPE`, and then ` = DEFAULT` if the value may be left out. In a path, `[]` is each item and `?` allows
null. Names of classes are not saved, so they are not here.
"""

import json
import re
from collections import defaultdict
from enum import Enum
from importlib import import_module
from types import UnionType
from typing import Annotated, NamedTuple, TypeVar, get_args, get_origin

import attrs

from pyapp.catalogue import GAMES, load_everything
from pyapp.engine.player_view.view import PlayerView
from pyapp.engine.state.encounter import Encounter
from pyapp.engine.state.records import Records
from pyapp.engine.text.sentences import PHRASES, Sentence
from pyapp.formats.data.records import unstructure
from pyapp.formats.house_rules import HouseRule
from pyapp.formats.links.invitation import Invitation
from pyapp.formats.saves import Saved
from pyapp.library import party_records
from pyapp.library.backups import Backup
from pyapp.library.journal import Base
from tests.transcripts import ROOT

ROOTS = {
    "file": Saved,
    "storage": Base,
    "party": party_records.Stored,
    "creature": party_records.Stored,
    "rule": HouseRule,
    "backup": Backup,
    "player": PlayerView,
    "live": Invitation,
}


def every_phrase():
    """Give the phrases that can be saved. The page's own are only shown, in previews."""
    codes = []
    for path in sorted({*ROOT.glob("pyapp/**/*.py")} - {*ROOT.glob("pyapp/ui/**/*.py")}):
        if declared := re.findall(r'\bPhrase\(\s*"([^"]+)"', path.read_text("utf-8")):
            import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
            codes += declared
    return {code: PHRASES[code] for code in codes if code in PHRASES}


def today():
    lines = [f"game: {'|'.join(GAMES)}"]
    for rules in load_everything():
        records = {"stats": rules.field_records, "fight": rules.state_records, "options": rules.option_records}
        lines += lines_of(rules.name, Encounter, records)
    lines += [line for name, cls in ROOTS.items() for line in lines_of(name, cls)]
    lines += [f"phrase.{code}: ({', '.join(phrase.blanks)})" for code, phrase in every_phrase().items()]
    return sorted(lines)


def lines_of(path, cls, bound=None, default=""):
    """`bound` gives the type of each type variable, and the classes in each `Records` by the name of its field."""
    bound = bound or {}
    cls = bound[cls] if isinstance(cls, TypeVar) else cls
    origin, args = get_origin(cls) or cls, get_args(cls)
    if origin is Annotated:
        yield from lines_of(path, args[0], bound, default)
    elif type(None) in args:
        yield from lines_of(f"{path}?", args[0], bound, default)
    elif origin is UnionType or (attrs.has(origin) and cls is not Sentence):
        variables = () if origin is UnionType else getattr(origin, "__parameters__", ())
        inner = dict(zip(variables, (bound.get(each, each) for each in args), strict=False))
        yield f"{path}: record{default}"
        for name, (type_, its_default) in _fields(origin, args, bound.get(path.rpartition(".")[2])).items():
            yield from lines_of(f"{path}.{name}", type_, bound | inner, its_default)
    elif args:
        keys = f" by {args[0].__name__}" if args[-1] is not ... and len(args) == 2 else ""
        yield f"{path}: {origin.__name__}{keys}{default}"
        yield from lines_of(f"{path}[]", args[-1] if keys else args[0], bound)
    else:
        yield f"{path}: {'|'.join(cls) if isinstance(cls, type) and issubclass(cls, Enum) else cls.__name__}{default}"


def _fields(origin, args, records):
    """Give each field's type and default. Of variants, a field that only some require may be missing."""
    found = {}
    for cls in args if origin is UnionType else records if origin is Records else [origin]:
        for field in attrs.fields(cls):
            optional = origin is UnionType and not all(field.name in attrs.fields_dict(each) for each in args)
            missing = optional and not _default(field)
            found.setdefault(field.name, (field.type | None, " = null") if missing else (field.type, _default(field)))
    return found


def _default(field):
    if field.default is attrs.NOTHING:
        return ""
    value = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    return f" = {json.dumps(unstructure(value), default=sorted)}"


def written(lines):
    """Write once what several roots share, under a heading that names them."""
    roots, sections = defaultdict(list), defaultdict(list)
    for line in lines:
        root = line.partition(":")[0].partition(".")[0]
        roots[line.removeprefix(root)].append(root)
    for rest, names in roots.items():
        sections[" ".join(names)].append(rest)
    return "\n".join(f"[{names}]\n" + "".join(f"{rest}\n" for rest in sections[names]) for names in sorted(sections))


def read(text):
    lines, roots = [], [""]
    for line in filter(None, text.splitlines()):
        if line.startswith("["):
            roots = line[1:-1].split()
        else:
            lines += [root + line for root in roots]
    return sorted(lines)


class _Value(NamedTuple):
    type: str
    default: str
    nullable: bool

    def reads(self, old):
        """Tell whether all that was written as `old` means the same now."""
        if old.type.startswith("("):
            return old.type in (self.type, "()") or self.type.startswith(f"{old.type[:-1]},")
        wider = set(old.type.split("|")) <= set(self.type.split("|"))
        return wider and old.default in ("", self.default) and self.nullable >= old.nullable


def _values(lines):
    values = {}
    for line in lines:
        path, _, rest = line.partition(": ")
        type_, _, default = rest.partition(" = ")
        values[path.replace("?", "")] = _Value(type_, default, path.endswith("?"))
    return values


def breaks(released, now):
    """Say what keeps data of the released schema from being read by the other as it was meant."""
    old, new = _values(released), _values(now)
    found = [f"{path} is gone" for path in old if path not in new]
    found += [f"{path} has changed" for path in old if path in new and not new[path].reads(old[path])]
    added = (path for path in new if path not in old and path.rpartition(".")[0] in old and not path.endswith("[]"))
    return found + [f"{path} is new, and has no default" for path in added if not new[path].default]
