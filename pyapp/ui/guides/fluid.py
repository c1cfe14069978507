"""This guided fight teaches `fluid`: counts above 20 and below 1, a feat, a shift and a compress."""

from pyapp.ui.guides.script import Script, Step, filling, mark_of, next_, start

SCRIPT = Script(
    "fluid",
    "Guided fight: the clockwork golem",
    (
        "add Wren side=party hp=60 ac=19 level=8 dex=20 init=27",
        "add Corin side=party hp=40 ac=18 level=8 dex=16 bab=6 feats=improved,rapid init=18",
        "add Ysolde side=party hp=26 ac=13 level=8 int=16 init=14",
        "add Golem hp=95 ac=22 level=10 dex=8 init=9",
        "action Wren Rapier hit=12 damage=1d6+3:piercing",
        "action Corin Longbow hit=12 ranged damage=1d8+2:piercing",
        "action Golem Slam hit=14 damage=2d10+7:bludgeoning",
    ),
    (
        start("The golem in the clock tower wakes. Everyone has rolled a d20, but here no count stays put for long."),
        next_("Wren is on 27. Above 20 you go again, 20 lower: her dashed mark on 7 is that second turn. (F6)", "Wren"),
        Step(
            "Corin, on 18, wants a second turn too. His feat trades AC for count, two for one. (F24)",
            "Tap Rapid Assault…, type 6, and confirm.",
            ("feat rapid 6",),
            filling("Rapid Assault", amount=6),
            ("Corin",),
        ),
        next_("His AC is down to 12, but he will end on 21. That is just enough to go again, on 1. (F26)", "Corin"),
        Step(
            "Ysolde casts a spell that slows the golem. The track shows where it would land, before you confirm. (F9)",
            "Tap the golem's name and Shift…, type -13, and confirm.",
            ("shift Golem -13",),
            filling("Shift", of="Golem", by=-13),
            ("Golem",),
        ),
        Step(
            "The golem is on -4, and below 1 there is no turn. Any mark can say how it got there. (F8)",
            "Tap the golem's mark.",
            controls=(mark_of("Golem"),),
            about=("Golem",),
        ),
        next_("It will gain 20 when the round ends. A rule's number, here or in the log, opens that rule."),
        Step(
            "Wren has her second turn, and drinks a potion of speed. Compress adds to a count in every round. (F10)",
            "Tap Wren's name and Compress…, type 3, and confirm.",
            ("compress Wren 3",),
            filling("Compress", of="Wren", by=3),
            ("Wren",),
        ),
        next_("Her dashed mark shows where she will stand in round 2: on 10, not back on 27.", "Wren"),
        next_("Corin has the turn that he paid for. The round ends after it, so watch the golem.", "Corin", "Golem"),
        Step(
            "The golem gained 20, and now goes first! That is Fluid: speed is only borrowed, and every count moves.",
            about=("Golem",),
        ),
    ),
)
