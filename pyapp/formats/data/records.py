"""Turn frozen attrs records into plain data and back. Defaults are left out, and nothing is coerced."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import lru_cache
from types import UnionType
from typing import Annotated, Any, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from pyapp.engine.commands import ParseError
from pyapp.engine.state import Records
from pyapp.engine.text import Sentence
from pyapp.formats.data.sentences import read_sentence, write_sentence
from pyapp.formats.data.unreadable import UnknownPart

T = TypeVar("T")
Reader = Callable[[Any, Any], Any]
Writer = Callable[[Any], Any]

LARGEST = 2**53
REMEMBERED = 4096
"""The data of this many records of a class is kept, so that saving a step converts only what it changed."""

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,15}")
_SURROGATE = re.compile("[\ud800-\udfff]")

_converter = Converter()
_read_before: ContextVar[dict[tuple[int, Reader], tuple[Any, Any]] | None] = ContextVar("read", default=None)


def unstructure(value: object, cls: Any = None) -> Any:
    """Write a value as data, given `cls` if that is generic. Equal records may share their data, so never change it."""
    return _converter.unstructure(value, cls)


def structure(data: object, cls: type[T], reader: Reader | None = None) -> T:
    """Read a value, or raise `UnknownPart`, or a `ParseError` that says where the data does not fit."""
    try:
        value: T = (reader or _converter.structure)(data, cls)
    except (BaseValidationError, ValueError, ForbiddenExtraKeysError) as error:
        raise ParseError(transform_error(error, "", _explain)[0].replace(" @ .", " at ").removesuffix(" @ ")) from None
    return value


@contextmanager
def sharing() -> Iterator[None]:
    """Read the very same data as the very same record meanwhile, so that the steps of a history share their parts."""
    token = _read_before.set({})
    try:
        yield
    finally:
        _read_before.reset(token)


def _explain(error: BaseException, _: object) -> str:
    """Word one fault. What is only unknown, or could not be loaded, is no damage and goes on up."""
    if isinstance(error, ForbiddenExtraKeysError):
        raise UnknownPart("field", min(error.extra_fields)) from None
    if not isinstance(error, KeyError | ValueError | TypeError):
        raise error from None
    return "a field is missing" if isinstance(error, KeyError) else str(error)


def _exactly(cls: type, called: str) -> Reader:
    def read(data: Any, _: object = None) -> Any:
        if type(data) is not cls:
            raise ValueError(f"{called} is expected")
        return data

    return read


def _read_number(data: Any, _: object) -> int:
    if type(data) is not int or abs(data) > LARGEST:
        raise ValueError("a whole number is expected")
    return data


def _read_text(data: Any, _: object) -> str:
    if type(data) is not str or (not data.isascii() and _SURROGATE.search(data)):
        raise ValueError("text is expected")
    return data


def _read_member(data: Any, cls: type[StrEnum]) -> StrEnum:
    if _read_text(data, str) not in tuple(cls):
        raise UnknownPart("value", data)
    return cls(data)


def _read_plain(data: Any) -> int | str:
    return _read_text(data, str) if isinstance(data, str) else _read_number(data, int)


def _write_records(records: Records) -> dict[str, Any]:
    return {key: value for each in records.items for key, value in unstructure(each).items()}


_read_list, _read_dict = _exactly(list, "a list"), _exactly(dict, "a record")
_converter.register_structure_hook(int, _read_number)
_converter.register_structure_hook(bool, _exactly(bool, "true or false"))
_converter.register_structure_hook(str, _read_text)
_converter.register_structure_hook(StrEnum, _read_member)
_converter.register_structure_hook(Sentence, lambda data, _: read_sentence(data, _read_plain))
_converter.register_unstructure_hook(Sentence, write_sentence)
_converter.register_unstructure_hook(Records, _write_records)
_converter.register_unstructure_hook(str, str)
_converter.register_unstructure_hook(StrEnum, str)


def _is_collection(cls: Any) -> bool:
    return get_origin(cls) is frozenset or (get_origin(cls) is tuple and get_args(cls)[1:] == (...,))


def collection_reader(cls: Any, read_item: Reader | None = None) -> Reader:
    collect, item = get_origin(cls), get_args(cls)[0]
    read = read_item or _converter.get_structure_hook(item)
    return lambda data, _: collect([read(each, item) for each in _read_list(data, list)])


def _collection_writer(cls: Any) -> Writer:
    write = _converter.get_unstructure_hook(get_args(cls)[0])
    if get_origin(cls) is frozenset:
        return lambda items: sorted(map(write, items))
    return lambda items: list(map(write, items))


def _is_row(cls: Any) -> bool:
    return get_origin(cls) is tuple and not _is_collection(cls)


def _row_reader(cls: Any) -> Reader:
    read, types = _converter.structure, get_args(cls)
    return lambda data, _: tuple(read(each, type_) for each, type_ in zip(_read_list(data, list), types, strict=True))


def _row_writer(cls: Any) -> Writer:
    return lambda row: list(map(unstructure, row, get_args(cls)))


def _is_mapping(cls: Any) -> bool:
    return get_origin(cls) is Mapping


def _mapping_reader(cls: Any) -> Reader:
    keys, values = get_args(cls)
    read_key, read_value = map(_converter.get_structure_hook, (keys, values))

    def key(text: str) -> Any:
        return read_key(int(text) if keys is int and _WHOLE_NUMBER.fullmatch(text) else text, keys)

    return lambda data, _: {key(text): read_value(value, values) for text, value in _read_dict(data, dict).items()}


def _mapping_writer(cls: Any) -> Writer:
    write = _converter.get_unstructure_hook(get_args(cls)[1])
    return lambda mapping: {str(key): write(value) for key, value in mapping.items()}


def _is_record(cls: Any) -> bool:
    return attrs.has(get_origin(cls) or cls)


def _annotated(cls: Any) -> dict[str, Any]:
    """Give the plain types of the fields that declare a kind. cattrs hashes annotations, and a kind may not hash."""
    fields = attrs.fields(get_origin(cls) or cls)
    return {field.name: get_args(field.type)[0] for field in fields if get_origin(field.type) is Annotated}


def _is_variants(cls: Any) -> bool:
    return get_origin(cls) is UnionType and all(map(attrs.has, get_args(cls)))


def _variant_reader(cls: Any) -> Reader:
    """Take the first variant that has all the fields that it requires."""
    needs = {each: {f.name for f in attrs.fields(each) if f.default is attrs.NOTHING} for each in get_args(cls)}

    def read(data: Any, _: object) -> Any:
        keys = _read_dict(data, dict).keys()
        return _converter.structure(data, next((each for each in needs if needs[each] <= keys), get_args(cls)[0]))

    return read


def records_reader(classes: Sequence[Any]) -> Reader:
    """Read `Records`, which are saved as one flat record, so that a field may move from one feature to another."""
    owners = {field.name: cls for cls in classes for field in attrs.fields(cls)}

    def read(data: Any, _: object) -> Records:
        if unknown := _read_dict(data, dict).keys() - owners.keys():
            raise UnknownPart("field", min(unknown))
        parts = ((cls, {key: data[key] for key in data if owners[key] is cls}) for cls in {owners[key] for key in data})
        return Records.of(*(_converter.structure(part, cls) for cls, part in parts))

    return read


def record_reader(cls: Any, **readers: Reader) -> Reader:
    """Read an attrs class, with these readers for some of its fields."""

    def plain(type_: Any) -> Reader:
        hook = _converter.get_structure_hook(type_)
        return lambda data, _: hook(data, type_)

    readers |= {name: plain(type_) for name, type_ in _annotated(cls).items()}
    overrides: dict[str, Any] = {name: override(struct_hook=reader) for name, reader in readers.items()}
    build = make_dict_structure_fn(cls, _converter, _cattrs_forbid_extra_keys=True, **overrides)

    def read(data: Any, _: object) -> Any:
        known = _read_before.get()
        if known is None:
            return build(_read_dict(data, dict), cls)
        key = id(data), read
        if key not in known:
            # The data is held too, so that its id is not given to another.
            known[key] = data, build(_read_dict(data, dict), cls)
        return known[key][1]

    return read


def _record_writer(cls: Any) -> Writer:
    hook = _converter.get_unstructure_hook
    overrides: dict[str, Any] = {name: override(unstruct_hook=hook(type_)) for name, type_ in _annotated(cls).items()}
    write: Writer = make_dict_unstructure_fn(cls, _converter, _cattrs_omit_if_default=True, **overrides)
    hashability = attrs.inspect(get_origin(cls) or cls).hashability
    return lru_cache(REMEMBERED)(write) if hashability is hashability.HASHABLE_CACHED else write


# cattrs would hand its converter to a factory that has a second parameter, so two are wrapped.
for _applies, _reader, _writer in (
    (_is_collection, lambda cls: collection_reader(cls), _collection_writer),
    (_is_row, _row_reader, _row_writer),
    (_is_mapping, _mapping_reader, _mapping_writer),
    (_is_variants, _variant_reader, lambda _: unstructure),
    (_is_record, lambda cls: record_reader(cls), _record_writer),
):
    _converter.register_structure_hook_factory(_applies, _reader)
    _converter.register_unstructure_hook_factory(_applies, _writer)
