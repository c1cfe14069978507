"""Text and bytes in and out: the notation, saves, links, and the files of other tools."""
