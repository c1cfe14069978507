"""The page's entry point."""

from pyscript import document


def main() -> None:
    document.documentElement.setAttribute("data-ready", "")
