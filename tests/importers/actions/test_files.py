"""Foundry's actors give their actions from their items' data, and the text that older imports saved still reads."""

import json

import pytest

from pyapp.formats.importers import Unreadable, read, read_text, with_actions
from tests.collections.homemade import npc
from tests.importers.test_json import actor, dnd5e, item, pf1


@pytest.fixture
def one(only, sound):
    return lambda document: sound(only(json.dumps(document)))


def described(markup):
    return {"value": markup}


def test_dnd5e_activities(one, actions):
    attack = {"type": "attack", "activation": {"type": "action"}, "attack": {"type": {"value": "melee"}}}
    save = {
        "type": "save",
        "activation": {"type": "action"},
        "save": {"ability": ["dex"], "dc": {"calculation": "con", "formula": "99"}},
        "damage": {"onSave": "half", "parts": [{"number": 4, "denomination": 6, "types": ["fire"]}]},
    }
    lantern = dnd5e(
        item(
            "weapon",
            "Tendril",
            activities={"a": attack},
            damage={"base": {"number": 2, "denomination": 4, "types": ["slashing"]}},
            description=described("[[/attack extended]]. [[/damage average extended]]."),
        ),
        item(
            "feat",
            "Flare",
            activities={"b": save},
            uses={"max": 1, "recovery": [{"period": "recharge", "formula": "5"}]},
        ),
        item("feat", "Dim", activities={"c": {"activation": {"type": "legendary", "value": 2}}}),
        exhaustion=2,
    )
    lantern["system"]["abilities"]["dex"]["proficient"] = 1
    lantern["system"]["traits"] = {"dr": {"value": ["cold", "piercing"], "bypasses": ["mgc", "sil"]}}
    lantern["effects"] = [{"statuses": ["prone", "marked"]}, {"statuses": ["blinded"], "disabled": True}]
    block = one(lantern)

    assert actions(block) == {
        "Tendril": "hit=4 damage=2d4+1:slashing",
        "Flare": "damage=4d6:fire save=dex:13 half recharge=5",
        "Dim": "spends=legendary actions:2",
    }
    assert (block.saves, block.resist) == (("dex:6",), ("cold", "piercing/magic/silver"))
    assert block.effects == ((("label", "prone"),), (("label", "exhaustion"), ("value", "2")))


def test_a_dnd5e_weapons_data_beats_its_printed_numbers(one, actions):
    printed = described(
        "Melee Weapon Attack: +1 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage plus 3 (1d6) fire damage."
    )
    parts = {"parts": [["1d8 + @mod", "piercing"]], "versatile": "1d10 + @mod"}
    reed = item("weapon", "Reed", ability="dex", damage=parts, description=printed)
    pole = item("weapon", "Pole", damage=parts, properties=["ver"])
    odd = item("weapon", "Odd", damage={"parts": [["1d8 + @scale.monk.die", "piercing"]]})

    assert actions(one(dnd5e(reed, pole, odd))) == {
        "Reed": "hit=6 damage=1d8+3:piercing,1d6:fire",
        "Pole": "hit=4 damage=1d8+1:piercing",
        "Pole (two-handed)": "hit=4 damage=1d10+1:piercing choice_of=Pole",
    }


@pytest.mark.parametrize(
    ("adjustment", "dart", "flare", "will"),
    [
        (None, "hit=9 ranged damage=1d4+2:piercing", "damage=3d6:fire save=ref:18 half", "will:5"),
        ("elite", "hit=11 ranged damage=1d4+4:piercing", "damage=3d6+2:fire save=ref:20 half", "will:7"),
        ("weak", "hit=7 ranged damage=1d4:piercing", "damage=3d6-2:fire save=ref:16 half", "will:3"),
    ],
)
def test_pf2e(one, actions, adjustment, dart, flare, will):
    rolls = {
        "a": {"damage": "1d6", "damageType": "fire", "category": "persistent"},
        "b": {"damage": "1d4+2", "damageType": "piercing"},
    }
    burst = "@Damage[3d6[fire]|options:area-damage] damage (@Check[reflex|dc:18|basic] save)."
    block = one(
        actor(
            item("melee", "Dart", bonus={"value": 9}, damageRolls=rolls, traits={"value": ["agile", "thrown-20"]}),
            item("action", "Flare", description=described(f"It deals {burst}")),
            item("spellcastingEntry", "Innate Spells", prepared={"value": "innate"}, spelldc={"dc": 18}) | {"_id": "e"},
            item("spell", "Blur", level={"value": 2}, location={"value": "e", "uses": {"max": 3}}),
            item("condition", "Frightened", value={"value": 2}),
            item("condition", "Persistent Damage", persistent={"formula": "1d6", "damageType": "acid"}),
            saves={"fortitude": {}, "will": {"value": 5}},
            perception={"mod": 3},
            attributes={
                "adjustment": adjustment,
                "resistances": [{"type": "physical", "value": 5, "exceptions": ["cold-iron"]}],
            },
        )
    )

    assert actions(block) == {
        "Dart": f"{dart} effect=persistent damage value=1d6 type_=fire agile",
        "Flare": flare,
        "Blur": "uses=3",
    }
    assert (block.saves, block.resist) == ((will,), ("physical:5/cold iron",))
    assert block.effects == (
        (("label", "frightened"), ("value", "2")),
        (("label", "persistent damage"), ("value", "1d6"), ("type", "acid")),
    )


def test_pf1_takes_the_printed_attacks_and_never_the_base_dice(one, actions):
    lantern = pf1(conditions={"shaken": True, "blind": False})
    lantern["system"]["traits"] = {"dr": "5/silver", "di": {"value": ["electric"]}}
    lantern["items"] = [
        item("attack", "Claws", attackType="natural", attackNotes=["2 claws +6 (1d4+2 )"]),
        item("attack", "Bite", attackType="natural", damage={"parts": [["1d6"]]}),
    ]
    block = one(lantern)

    assert actions(block) == {"Claw": "hit=6 damage=1d4+2:slashing"}
    assert (block.resist, block.immune) == (("physical:5/silver",), ("electricity",))
    assert block.effects == ((("label", "shaken"),),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Actions\nReed. Melee Weapon Attack:+4 to hit,, 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.",
            {"Reed": "hit=4 damage=1d6+2:slashing"},
        ),
        ("Actions\nReed. +9 to hit. 2d6+5. It drips.", {"Reed": "hit=9 damage=2d6+5"}),
        ("Weapons\nReed. +5 to hit, Damage 1d8 + 3", {"Reed": "hit=5 damage=1d8+3"}),
        ("Strikes\nReed. Attack +12, Damage 2d8+4", {"Reed": "hit=12 damage=2d8+4"}),
        (
            "Strikes\nJaws. +13, Damage 1d8+4 piercing plus 1d6 fire\n\nAbilities\nFlare. It deals 4d6 fire "
            "options:area-damage damage in a cone distance:15 (reflex dc:19 basic options:area-effect save).",
            {"Jaws": "hit=13 damage=1d8+4:piercing,1d6:fire", "Flare": "damage=4d6:fire save=ref:19 half"},
        ),
        ("Base Attack +4\n\nAttacks\nBite. Base damage, before size and bonuses: 1d8+0", {}),
    ],
)
def test_the_text_of_a_released_import(actions, text, expected):
    top = "Bog Lantern\nAC 14; HP 45; Initiative +3\nStr 12 (+1), Dex 17 (+3), Con 14 (+2), Int 8 (-1), Cha 6 (-2)"

    assert actions(f"{top}\n{text}") == expected
    assert read_text(f"{top}\n{text}").scores.charisma == 6


def test_a_preview_can_leave_the_actions_for_later(blocks):
    (later,), (now,) = (read(blocks["pf2-web"], actions=wanted).blocks for wanted in (False, True))

    assert not later.actions
    assert with_actions(later) == now != later


def caster(*items):
    spells = [
        item("spell", "Fire Bolt", level=0),
        item("spell", "Shield", level=1, preparation={"mode": "prepared"}),
        item("spell", "Fireball", level=3, method="spell"),
        item("spell", "Misty Step", level=2, method="innate", uses={"max": "2"}),
        item("spell", "Detect Magic", level=1, preparation={"mode": "atwill"}),
        item("spell", "Hex", level=1, method="pact"),
        item("spell", "Wish", level=9),
    ]
    lantern = dnd5e(*spells, *items, spellcasting="dex", spell={"level": 5})
    lantern["system"]["spells"] = {"spell1": {"value": 1}, "spell3": {"override": 3}, "pact": {"value": 0}}
    return lantern


def test_a_dnd5e_actor_casts_the_spells_that_it_holds_only_as_items(one, actions):
    block = one(caster())

    assert actions(block) == {
        "Fire Bolt": "",
        "Shield": "spends=level 1 slots:1",
        "Detect Magic": "",
        "Misty Step": "uses=2",
        "Fireball": "spends=level 3 slots:1",
    }
    assert {each.label: each.most for each in block.counters} == {"level 1 slots": 4, "level 3 slots": 3}
    assert {(each.spell.dc, each.spell.attack, each.spell.caster_level) for each in block.actions} == {(14, 6, 5)}


def test_a_printed_list_of_spells_is_not_doubled_by_the_items(one, actions):
    printed = item("feat", "Spellcasting", description=described("<p>1st level (2 slots): shield</p>"))
    assert actions(one(caster(printed))) == {"Shield": "spends=level 1 slots:1"}


def test_accents_that_are_stored_apart_read_as_any_others(one):
    strike = item("melee", "E\u0301pe\u0301e", bonus={"value": 9}, damageRolls={"a": {"damage": "1d6"}})
    block = one(npc() | {"name": "Zoe\u0308", "items": [strike]})
    assert (block.name, [action.name for action in block.actions]) == ("Zoë", ["Épée"])


def test_an_actor_without_a_name_is_not_taken_for_a_list_of_items():
    with pytest.raises(Unreadable, match="it has no name"):
        read(json.dumps(caster() | {"name": None}))
