"""This guided fight teaches `countup`: recovery times, a held action, casting and a daze."""

from pyapp.ui.guides.script import Script, Step, filling, next_, press, start

SCRIPT = Script(
    "countup",
    "Guided fight: the wight's barrow",
    (
        "add Pell side=party hp=28 ac=15 dex=17 level=4 init=1",
        "add Dorn side=party hp=46 ac=18 dex=11 level=4 init=2",
        "add Wight hp=58 ac=16 dex=12 level=7 init=3",
        "add Ghoul hp=18 ac=13 dex=14 level=2 recovery=5 init=5",
        "action Pell Sling hit=7 ranged damage=1d4+2:bludgeoning",
        'action Dorn "Long sword" hit=8 damage=1d8+4:slashing',
        'action Wight "Grave blade" hit=9 damage=1d10+4:slashing',
        "action Ghoul Claws hit=4 damage=1d6+2:slashing",
    ),
    (
        start("The barrow is not empty. Everyone has rolled one d10 for a first turn, and low is good. (U5)"),
        Step(
            "The clock counts up. What you do sets how long you wait, and Pell only draws her sling. (U8)",
            "Tap “Item, potion, door, drop +1”.",
            ("next 1",),
            (press("Item, potion"),),
            ("Pell",),
        ),
        Step(
            "One segment later she is up again, ahead of Dorn by Initiative Order. She saves her shot. (U12)",
            "Tap Hold.",
            ("ready",),
            (press("Hold"),),
            ("Pell",),
        ),
        Step(
            "Dorn swings his long sword at the ghoul. The blow lands at once, and he pays for it afterwards. (U8)",
            "Tap “Long sword +7”.",
            ("next 7",),
            (press("Long sword +7"),),
            ("Dorn",),
        ),
        Step(
            "Dorn's bar is his wait, until segment 9. The wight begins a spell, which takes time to land. (U9)",
            "Tap Cast…, type 5 and 4, and confirm.",
            ("cast 5 4",),
            filling("Cast", time=5, recovery=4),
            ("Dorn", "Wight"),
        ),
        Step(
            "The spell would land on 8, before Dorn is ready. But a held action can cut into anyone's turn. (U12)",
            "Tap Trigger.",
            ("trigger Pell",),
            (press("Trigger"),),
            ("Wight", "Pell"),
        ),
        Step(
            "Pell interrupts the ghoul, and her stone dazes the wight in mid-spell. (U10)",
            "Tap the wight's name and Daze or stun…, type 4, and confirm.",
            ("daze Wight 4",),
            filling("Daze or stun", of="Wight", segments=4),
            ("Wight",),
        ),
        next_("The spell is lost, and the wight reels until 10. Next gives Pell her usual recovery. (U10)", "Wight"),
        next_("Pell is next up on 5 of round 2: the clock just runs on. The ghoul finishes its turn.", "Pell"),
        Step(
            "Dorn is up, just ahead of both foes. That is Count-up: quick actions buy turns, and slow ones cost them.",
            about=("Dorn",),
        ),
    ),
)
