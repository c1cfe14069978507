"""This guided fight teaches `segments`: declarations, a shared segment, and a wound in mid-casting."""

from pyapp.ui.guides.script import Script, Step, aiming, mark_of, next_, press

SCRIPT = Script(
    "segments",
    "Guided fight: hold the bridge",
    (
        "add Brand side=party hp=44 ac=17 bab=6",
        "add Mira side=party hp=24 ac=13 caster_level=7 concentration=7",
        "add Orc hp=9 ac=13 bab=2",
        "add Worg hp=22 ac=14 bab=4",
        "action Brand Longsword hit=9 damage=1d8+4:slashing",
        "action Mira Fireball save=ref:17 half damage=7d6:fire",
        "action Orc Axe hit=4 damage=1d8+2:slashing",
        "action Worg Bite hit=7 damage=1d6+4:piercing",
        # Once Mira has cast it, her spell is one tap on the sheet.
        "start",
        "declare Brand,Orc,Worg nothing",
        "declare Mira cast level=3 spell=Fireball",
        "next",
        "next",
    ),
    (
        Step(
            "Two raiders have reached the bridge. Nobody takes turns here: a round opens with what each will do. (S1)",
            "Tap Fireball, for Mira. The others attack.",
            ("declare Mira cast level=3 spell=Fireball",),
            (press("Fireball", "#now"),),
        ),
        next_(
            "Her spell starts on segment 1 and lands on 5. Each attack rolls a d10 for its segment. (S2)",
            "Mira",
            dice=(3, 9, 3, 8),
        ),
        Step(
            "Brand rolled 3 and 9, and the orc rolled 3 too. All that lands in one segment happens at once. (S12)",
            "Tap Longsword, and then the orc.",
            ("use Brand Longsword Orc",),
            aiming("Longsword", "Orc"),
            ("Brand", "Orc"),
            dice=(15, 6),
        ),
        Step(
            "The orc is down, but its axe was already swinging. It still gets its blow. (S12)",
            "Tap Axe, and then Mira.",
            ("use Orc Axe Mira",),
            aiming("Axe", "Mira"),
            ("Orc",),
            dice=(14, 4),
        ),
        Step(
            "Mira is hurt in mid-spell! If she keeps her nerve it lands on 6. If not, she starts over: 8. (S9)",
            "Tap Roll +7, for her Concentration.",
            ("check Mira",),
            (press("Roll +7", "#results"),),
            ("Mira",),
            dice=(13,),
        ),
        Step(
            "She holds on, and it costs her one segment. Any mark can say how it got where it is. (S10)",
            "Tap Mira's mark.",
            controls=(mark_of("Mira"),),
            about=("Mira",),
        ),
        next_("A rule's number, here or in the log, opens that rule. Next passes over the empty segments."),
        Step(
            "Segment 6: the Fireball lands, two segments before the worg can bite.",
            "Tap Fireball, then the worg, and then Roll for 1.",
            ("use Mira Fireball Worg",),
            aiming("Fireball", "Worg"),
            ("Mira", "Worg"),
            dice=(3, 5, 2, 6, 4, 3, 5, 6),
        ),
        next_("The worg falls before its segment comes, so its bite is lost. (S12)", "Worg"),
        Step(
            "Brand's second attack has nobody left to hit. That is Segments: it is all a race to land first.",
            about=("Brand",),
        ),
    ),
)
