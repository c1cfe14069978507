"""Give the types of damage that the weapons of 3.5 and Pathfinder 1 deal, since their stat blocks do not print them."""

import re
from functools import lru_cache

_NATURAL_AND_MADE = {
    ("piercing", "bludgeoning", "slashing"): "bite",
    ("slashing", "piercing"): "dagger|halberd|scythe",
    ("bludgeoning", "piercing"): "morningstar",
    ("piercing",): "gore|horn|sting|stinger|tusk|spike|quill|spear|lance|pike|pick|javelin|trident|rapier|ranseur|dart"
    "|bow|short ?sword|shuriken",
    ("slashing",): "claw|talon|rake|sword|axe|scimitar|falchion|glaive|guisarme|kukri|sickle|kama|katana|whip",
    ("bludgeoning",): "slam|hoof|tail|tail slap|tentacle|wing|pincer|stamp|fist|unarmed strike|club|mace|hammer|flail"
    "|staff|sling|rock|nunchaku",
}


@lru_cache(maxsize=1000)
def damage_types(weapon: str) -> tuple[str, ...]:
    """Return the main type first. A weapon that is not known still deals physical damage, which DR reduces."""
    known = (types for types, names in _NATURAL_AND_MADE.items() if re.search(rf"(?:{names})s?$", weapon.lower()))
    return next(known, ("physical",))
