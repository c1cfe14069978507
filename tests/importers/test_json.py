"""Foundry, Improved Initiative, 5e-bits, Open5e and Pathbuilder."""

import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyapp.formats.importers import Unreadable, read

SCORES = {"strength": 12, "dexterity": 17, "constitution": 14, "intelligence": 8, "wisdom": 11, "charisma": 6}
SHORT = {name[:3]: score for name, score in SCORES.items()}
BITE = "Melee Weapon Attack: +5 to hit. Hit: 6 (1d6 + 3) fire damage."


def item(kind, name="Thing", effects=(), **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value, mode=2, **extra):
    return {"transfer": True, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **extra}


def actor(*items, kind="npc", **system):
    return item(kind, "Bog Lantern", **system) | {"items": list(items), "prototypeToken": {"disposition": -1}}


def dnd5e(*items, kind="npc", **attributes):
    attributes = {"ac": {"calc": "default"}, "hp": {"value": 45, "max": 45}} | attributes
    scores = {short: {"value": score} for short, score in SHORT.items()}
    return actor(*items, kind=kind, abilities=scores, attributes=attributes, details={"cr": 5})


def pf1(*changes, **attributes):
    return actor(
        item("class", level=7, hp=31, bab="med"),
        item("buff", active=True, changes=list(changes)),
        item("buff", active=False, changes=[{"formula": "9", "target": "init"}]),
        item("attack", actions=[{"damage": {"parts": [{"formula": "sizeRoll(1, 6, @size)"}]}}]),
        abilities={short: {"value": score} for short, score in SHORT.items()},
        attributes={"naturalAC": "+1"} | attributes,
    )


def pf2e(**attributes):
    return actor(
        item("melee", bonus={"value": 9}, damageRolls={"a": {"damage": "1d6+3", "damageType": "fire"}}),
        item("action", description={"value": "<p>@Damage[2d6[fire]] and @UUID[Compendium.pf2e.x]{Dazzled}</p>"}),
        abilities={"dex": {"mod": 3}},
        perception={"mod": 3},
        details={"level": {"value": 2}},
        attributes={"ac": {"value": 14}, "hp": {"max": 45}} | attributes,
    )


IMPROVED = {
    "Name": "Bog Lantern",
    "HP": {"Value": 45, "Notes": "(7d8+14)"},
    "AC": {"Value": 14},
    "Abilities": {short.title(): score for short, score in SHORT.items()},
    "Actions": [{"Name": "Bite", "Content": BITE}],
}
OPEN5E = {"name": "Bog Lantern", "hit_points": 45, "armor_class": 14, "actions": [{"name": "Bite", "desc": BITE}]}
SCIMITAR = item(
    "weapon",
    description={"value": "<p>[[/attack extended]]. [[/damage average extended]].</p>"},
    properties=["fin"],
    damage={"base": {"number": 1, "denomination": 6}},
    activities={"a": {"activation": {"type": "action"}}},
)
LANTERNS = {
    "dnd5e": dnd5e(SCIMITAR, item("equipment", equipped=True, type={"value": "light"}, armor={"value": 11})),
    "pf1": pf1(),
    "D35E": actor(
        item("attack", damage={"parts": [["1d6", "P"]]}),
        item("full-attack", attacks={"attack1": {"count": 2}}),
        abilities={short: {"total": score} for short, score in SHORT.items()},
        attributes={"ac": {"normal": {"total": 14}}, "hp": {"value": 45, "max": 45}, "init": {"total": 3}},
    ),
    "pf2e": pf2e(),
    "Improved Initiative": IMPROVED,
    "old export": {"ImprovedInitiative.Creatures": '["a"]', "ImprovedInitiative.Creatures.a": json.dumps(IMPROVED)},
    "5e-bits": OPEN5E
    | SCORES
    | {"armor_class": [{"type": "dex", "value": 12}, {"type": "armor", "value": 14}, {"type": "spell", "value": 16}]},
    "Open5e v1 page": {"count": 1, "results": [OPEN5E | SCORES]},
    "Open5e v2": OPEN5E | {"ability_scores": SCORES, "initiative_bonus": 3, "key": "srd-2024_lantern"},
    "Pathbuilder": {
        "build": {
            "name": "Bog Lantern",
            "level": 1,
            "abilities": SHORT,
            "proficiencies": {"percep tion": 2},
            "attributes": {"ancestryhp": 8, "classhp": 10, "bonushp": 24, "bonushpPerLevel": 1},
            "acTotal": {"acTotal": 14},
            "weapons": [{"name": "Reed", "die": "d6", "attack": 5}],
        }
    },
}


@pytest.fixture
def one(only):
    return lambda document: only(json.dumps(document))


@pytest.mark.parametrize("root", ["system", "data"])
@pytest.mark.parametrize("name", LANTERNS)
def test_every_format_gives_the_same_creature(only, name, root):
    block = only(json.dumps(LANTERNS[name]).replace('"system', f'"{root}'))

    assert (block.name, block.hp, block.ac, block.initiative, block.modifiers.dexterity) == (
        "Bog Lantern",
        45,
        14,
        3,
        3,
    )
    assert "1d6" in block.text


@pytest.mark.parametrize("join", [json.dumps, lambda documents: "\n".join(map(json.dumps, documents))])
def test_a_batch_reports_its_bad_entries(join):
    scene = {"name": "Fen", "_id": "a", "walls": []}
    batch = read(join([*LANTERNS.values(), item("weapon", "Reed"), scene, {"colour": "green"}]))

    assert len(batch.blocks) == len(LANTERNS)
    assert [str(problem).partition(",")[0] for problem in batch.problems] == [
        "Reed: This is a Foundry item (weapon)",
        "Fen: This is a Foundry scene",
        "Entry 13: This JSON is not a creature from Foundry",
    ]


@pytest.mark.parametrize(
    ("bonus", "initiative"), [("@prof * 2", 9), ("@abilities.int.mod - 1", 1), ("1d4", None), ("floor(@prof/2)", None)]
)
def test_dnd5e_initiative_formulas(one, bonus, initiative):
    block = one(dnd5e(init={"bonus": bonus}))

    assert block.initiative == initiative
    assert bool(block.doubts) == (initiative is None)


RING = [effect("attributes.ac.bonus", "+1")]


@pytest.mark.parametrize(
    ("gear", "ac"),
    [
        (item("equipment", equipped=True, armor={"type": "medium", "value": 14, "dex": 2, "magicalBonus": 1}), 17),
        (item("equipment", equipped=False, armor={"type": "heavy", "value": 18}), 13),
        (item("equipment", equipped=True, attunement="required", attuned=True, effects=RING), 14),
        (item("equipment", equipped=True, attunement="required", attuned=False, effects=RING), 13),
        (item("feat", effects=[effect("attributes.ac.calc", "unarmoredBarb", mode=5)]), 15),
        (item("feat", effects=[effect("abilities.dex.value", "20", mode=4)]), 15),
        (item("feat", effects=[effect("attributes.ac.bonus", "5", disabled=True)]), 13),
        (item("feat", effects=[effect("attributes.ac.bonus", "@scale.ward")]), None),
    ],
)
def test_dnd5e_armor_class(one, gear, ac):
    assert one(dnd5e(gear)).ac == ac


def test_dnd5e_character(one):
    levels = [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}]
    character = dnd5e(item("class", levels=3, hitDice="d8", advancement=levels), kind="character", hp={"value": 9})
    block = one(character | {"flags": {"dnd5e": {"initiativeAlert": True}}})

    assert (block.side, block.level, block.hp, block.max_hp, block.initiative) == ("party", 3, 9, 21, 8)


def test_a_secret_token_is_a_hidden_foe(one):
    block = one(dnd5e() | {"prototypeToken": {"disposition": -2}})

    assert (block.side, block.hidden) == ("foe", True)


@pytest.mark.parametrize(
    ("document", "initiative"),
    [
        (pf1({"formula": "4", "target": "dex"}, {"formula": "2", "subTarget": "init", "target": "misc"}), 7),
        (pf1({"formula": "@item.level", "target": "init"}), None),
        (pf1(*[{"formula": "2", "target": "dex", "type": "enh"}] * 2), None),
        (pf1(conditions={"fatigued": True}), None),
    ],
)
def test_pf1_follows_plain_sums_only(one, document, initiative):
    assert one(document).initiative == initiative


@pytest.mark.parametrize(("adjustment", "numbers"), [("elite", (3, 60, 16, 5)), ("weak", (1, 35, 12, 1))])
def test_pf2e_adjustments(one, adjustment, numbers):
    block = one(pf2e(adjustment=adjustment))

    assert (block.level, block.max_hp, block.ac, block.initiative) == numbers
    assert "2d6 fire and Dazzled" in block.text


def test_improved_initiative_full_export():
    hero = IMPROVED | {"Player": "player", "Challenge": "4", "InitiativeModifier": 2}
    export = {
        "PersistentCharacters.a": {"Name": "Wren", "CurrentHP": 9, "StatBlock": hero},
        "SavedEncounters.b": {
            "Name": "Fen",
            "Combatants": [{"Alias": "Lurker", "Hidden": True, "StatBlock": IMPROVED}],
        },
        "Creatures.c": "{broken",
        "Spells.d": {"Name": "Light"},
    }
    batch = read(json.dumps(export))

    assert [(b.name, b.side, b.level, b.hp, b.initiative, b.hidden) for b in batch.blocks] == [
        ("Wren", "party", 4, 9, 5, False),
        ("Lurker", None, 7, 45, 3, True),
    ]
    assert [problem.entry for problem in batch.problems] == ["Creatures.c"]


def test_a_2024_monster_without_its_initiative_is_not_given_dexterity(one):
    block = one(OPEN5E | SCORES | {"url": "/api/2024/monsters/lantern"})

    assert (block.initiative, [doubt.field for doubt in block.doubts]) == (None, ["initiative"])


def slots(node):
    """Every place in a document that holds a value."""
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from slots(node[key])


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["\ud800", "-1", "9" * 5000]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "value", ""]), inner),
    max_leaves=4,
)


@settings(deadline=None)
@given(st.sampled_from(list(LANTERNS.values())), st.data())
def test_damaged_documents_are_read_or_refused(document, data):
    document = copy.deepcopy(document)
    places = list(slots(document))
    for place in data.draw(st.lists(st.integers(0, len(places) - 1), max_size=5)):
        holder, key = places[place]
        holder[key] = data.draw(ANY_JSON)

    with suppress(Unreadable):
        assert all(block.name.encode() and block.text.encode() for block in read(json.dumps(document)).blocks)
