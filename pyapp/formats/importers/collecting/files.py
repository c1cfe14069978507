"""These are the files that make up a collection, whether they were dropped loose, in a folder or in a zip."""

import zlib
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pyapp.formats.data.bounded import MEGABYTE
from pyapp.formats.data.unreadable import Unreadable

LARGEST_ZIP = 100 * MEGABYTE
MOST_UNPACKED = 500 * MEGABYTE
MOST_FILES = 50_000
LARGEST_FILE = 100 * MEGABYTE

_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 1
_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_IN_PARTS = "Import it in parts."


class Refused(Unreadable):
    """The whole import is past a limit, and not merely one entry unreadable."""


class File(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]
    """This may raise `Unreadable`, or `Loading` while the browser reads the file."""

    @property
    def is_zip(self) -> bool:
        return self.path.lower().endswith(".zip")


def check_limits(files: Sequence[File], what: str) -> None:
    if len(files) > MOST_FILES:
        raise Refused(f"{what} holds more than {MOST_FILES:,} files. {_IN_PARTS}")
    if sum(file.size for file in files) > MOST_UNPACKED:
        raise Refused(f"{what} is larger than {MOST_UNPACKED // MEGABYTE} MB unpacked. {_IN_PARTS}")


def unzipped(archive: File) -> list[File]:
    """List a zip's files, by its directory alone. Each is unpacked only when it is read."""
    if archive.size > LARGEST_ZIP:
        raise Refused(f"{archive.path} is larger than {LARGEST_ZIP // MEGABYTE} MB. {_IN_PARTS}")
    content = archive.read()
    # The count that a zip states may be false, and parsing a million entries would take a minute.
    if content.count(_DIRECTORY_ENTRY) > MOST_FILES:
        raise Refused(f"{archive.path} holds more than {MOST_FILES:,} files. {_IN_PARTS}")
    try:
        opened = ZipFile(BytesIO(content))
    except _FAULTS:
        raise Unreadable("This is no zip, or it is cut short or damaged. Download it again.") from None
    entries = [entry for entry in opened.infolist() if not entry.filename.endswith("/")]
    files = [
        File(entry.filename.replace("\\", "/"), entry.file_size, partial(_read, opened, entry)) for entry in entries
    ]
    check_limits(files, archive.path)
    return files


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Unreadable("It needs a password. Unpack the zip, and drop the folder.")
    # Python unpacks the other methods in one piece, however large that is.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("It is packed in an unusual way. Unpack the zip, and drop the folder.")
    # Reading a little past the stated size tells an entry that is larger from one that is only damaged.
    roomy = copy(entry)
    roomy.file_size += 2 * MEGABYTE
    try:
        with archive.open(roomy) as stream:
            content = stream.read(entry.file_size + MEGABYTE)
    except _FAULTS:
        raise Unreadable("It is damaged in the zip.") from None
    if len(content) > entry.file_size:
        raise Refused(f"The zip understates the size of {entry.filename[:100]}, so it is not unpacked any further.")
    return content
