"""The conditions that each family of games offers by name. Any other text is an effect too."""

D20 = (
    *("blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled", "exhausted", "fascinated"),
    *("fatigued", "frightened", "grappled", "helpless", "invisible", "nauseated", "panicked", "paralyzed"),
    *("petrified", "pinned", "prone", "shaken", "sickened", "staggered", "stunned", "unconscious"),
)

FIFTH_EDITION = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)

PATHFINDER_2 = (
    *("blinded", "clumsy", "concealed", "confused", "controlled", "dazzled", "deafened", "doomed", "drained"),
    *("dying", "encumbered", "enfeebled", "fascinated", "fatigued", "fleeing", "frightened", "grabbed"),
    *("immobilized", "invisible", "off-guard", "paralyzed", "persistent damage", "petrified", "prone", "quickened"),
    *("restrained", "sickened", "slowed", "stunned", "stupefied", "unconscious", "wounded"),
)
