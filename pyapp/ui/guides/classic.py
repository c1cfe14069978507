"""This guided fight teaches `classic`: surprise, the seconds of a turn, ready and delay."""

from pyapp.ui.guides.script import Script, Step, aiming, choosing, mark_of, next_, press, start

SCRIPT = Script(
    "classic",
    "Guided fight: the witch of the ford",
    (
        "add Tamsin side=party hp=34 ac=17 dex=18 init=18",
        "add Bram side=party hp=48 ac=18 dex=12 init=14 unaware",
        "add Witch hp=22 ac=15 dex=16 init=11 unaware",
        "add Ogre hp=30 ac=16 dex=8 init=7 unaware",
        "action Tamsin Longbow hit=6 ranged damage=1d8+2:piercing",
        "action Bram Spear hit=9 damage=1d8+4:piercing",
        'action Witch "Acid arrow" hit=5 ranged damage=2d4:acid',
        "action Ogre Club hit=8 damage=2d8+5:bludgeoning",
    ),
    (
        start("A witch and her ogre wade into the ford, and only Tamsin has seen them. Everyone has rolled a d20."),
        Step(
            "Only the aware act in a surprise round. The witch is flat-footed, so her AC of 15 is down to 12. (C9)",
            "Tap Longbow, and then the witch.",
            ("use Tamsin Longbow Witch",),
            aiming("Longbow", "Witch"),
            ("Witch",),
            dice=(7, 5),
        ),
        next_("A 13 hits only because she is flat-footed. That was Tamsin's one action of the surprise round. (C5)"),
        Step(
            "Now everyone acts, from the highest count down. A turn holds 10 seconds, and actions fill it. (C22)",
            "Tap Move, to take cover.",
            ("act move",),
            (press("Move 4", "#now"),),
            ("Tamsin",),
        ),
        Step(
            "Six seconds are left. Tamsin could shoot now, but a readied arrow can spoil a spell. (C15)",
            "Tap Ready for…, choose “attack a caster”, and confirm.",
            ("ready caster",),
            choosing("Ready for", "attack a caster who starts a spell"),
            ("Tamsin",),
        ),
        Step(
            "Tamsin waits with her bow drawn. Bram wants to see what the witch does before he commits. (C10)",
            "Tap Delay.",
            ("delay",),
            (press("Delay"),),
            ("Bram",),
        ),
        Step(
            "The witch begins to chant. That is what Tamsin was waiting for! (C16)",
            "Tap Trigger.",
            ("trigger Tamsin",),
            (press("Trigger"),),
            ("Tamsin", "Witch"),
        ),
        Step(
            "Tamsin interrupts. Her mark has moved from 18 to 11, just ahead of the witch. (C17)",
            "Tap Longbow, and then the witch.",
            ("use Tamsin Longbow Witch",),
            aiming("Longbow", "Witch"),
            ("Tamsin",),
            dice=(15, 6),
        ),
        next_("A hit in mid-chant, so the spell may be lost. Now the witch gets the rest of her turn. (C21)", "Witch"),
        Step(
            "Bram has seen enough. Whoever delays can step in between two turns, but never inside one. (C11)",
            "Tap Resume.",
            ("resume Bram",),
            (press("Resume"),),
            ("Bram",),
        ),
        Step(
            "Three now share count 11, and will in the next round too. Any mark can say how it got there. (C12)",
            "Tap Bram's mark.",
            controls=(mark_of("Bram"),),
            about=("Tamsin", "Witch", "Bram"),
        ),
        next_("There is his roll, and his delay. A rule's number, here or in the log, opens that rule."),
        Step("That is Classic: the order stands until somebody delays or readies. Bram has his spear out. Finish it!"),
    ),
)
