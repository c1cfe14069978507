"""These are the settings that a browser keeps for all its encounters."""

SETTINGS = {
    "rolls": ("Ask for dice", {"party": "of the party", "all": "of everyone", "none": "of nobody: the page rolls"}),
    "track": ("Track where the order only repeats", {"strip": "a strip and a list", "lanes": "lanes"}),
    "shortcuts": ("Single-key shortcuts", {"on": "on", "off": "off"}),
}
"""Each setting has a label and its choices, of which the first is the default."""
