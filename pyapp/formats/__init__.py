"""This package reads and writes text and bytes: the notation, saves, links, and the files of other tools."""
