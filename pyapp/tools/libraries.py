"""Take the Python libraries that run in the page from those installed beside `segue`."""

from importlib.metadata import PackagePath, files

from pyapp.tools.sources import Files

# These are each distribution's importable names. Pin a new one in pyproject.toml too.
LIBRARIES = {
    "attrs": ("attr", "attrs"),
    "cattrs": ("cattrs",),
    "charset-normalizer": ("charset_normalizer",),
    "htpy": ("htpy",),
    "markupsafe": ("markupsafe",),
    "pyyaml": ("yaml",),
    "segno": ("segno",),
    "typing-extensions": ("typing_extensions",),
}
LIBRARY_MODULES = frozenset(module for modules in LIBRARIES.values() for module in modules)


def library_sources() -> Files:
    """Give the libraries' Python files. Those with compiled speed-ups work without them."""
    return {
        path.as_posix(): path.read_binary()
        for library, modules in LIBRARIES.items()
        for path in _installed(library)
        if path.suffix == ".py" and path.parts[0].removesuffix(".py") in modules
    }


def library_licenses() -> Files:
    """Give each library's licence, by its name."""
    return {
        library: path.read_binary()
        for library in LIBRARIES
        for path in _installed(library)
        if path.name.startswith("LICENSE")
    }


def _installed(library: str) -> list[PackagePath]:
    return files(library) or []
