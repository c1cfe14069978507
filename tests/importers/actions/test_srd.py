"""The bestiary's actions are read from the wording of SRD 5.1. Here they are held against the data's own numbers."""

import re

import pytest

from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.formats.editions import SRD_5_1
from pyapp.formats.importers.actions import read_text
from pyapp.tools import bestiary as tool
from pyapp.tools.srd import database

SECTIONS = ("actions", "legendary_actions", "reactions", "special_abilities")
DAMAGING_SAVE = r"DC \d+ [\w ]+ saving throw(?:[^.]*|\. On a fail[^.]*) tak\w+ \d+ \("
NOT_PLAYABLE = {
    # Its damage comes on later turns.
    "Shambling Mound: Engulf",
    # These forms have no such attack to make.
    "Vampire, Bat Form: Unarmed Strike",
    "Vampire, Mist Form: Unarmed Strike",
    "Vampire, Mist Form: Bite",
    # The data gives these an attack bonus of 0, though they are no attacks.
    "Octopus: Ink Cloud",
    *(f"Vampire, {form} Form: Move" for form in ("Vampire", "Bat", "Mist")),
}
DATA_CONTRADICTS_TEXT = {
    # The data adds the damage of its disease, which comes every 10 minutes.
    "Aboleth: Tentacle",
    # The data says that a pass takes no damage, and the text says half.
    "Adult Red Dragon: Fire Breath",
    "Ancient White Dragon: Cold Breath",
    "Green Dragon Wyrmling: Poison Breath",
    "Lich: Disrupt Life",
    "Winter Wolf: Cold Breath",
}


@pytest.fixture(scope="module")
def bestiary():
    return Bestiary.load(tool.packed())


@pytest.fixture(scope="module")
def entries(bestiary):
    """List each attack and damaging save of the data, with its wording and the actions that were read for it."""
    found = []
    for monster in database.records("monsters"):
        block = bestiary.lookup(monster["index"])
        for section, entry in ((key, entry) for key in SECTIONS for entry in monster.get(key, ())):
            options = entry.get("options", {}).get("from", {}).get("options", ())
            for each in [entry, *entry.get("attacks", ()), *options]:
                is_save = ("dc" in each and each.get("damage")) or re.search(DAMAGING_SAVE, each.get("desc", ""))
                is_group = each is entry and (options or "attacks" in entry)
                if ("attack_bonus" in each or is_save) and not is_group:
                    name = each["name"].partition(" (")[0]
                    read = [action for action in block.actions if action.name.partition(" (")[0] == name]
                    read = [action for action in read if action.is_legendary == (section == "legendary_actions")]
                    # A legendary action that only uses another action is counted there.
                    if not any(action.blows for action in read):
                        found.append((f"{block.name}: {name}", each, entry["desc"], read))
    return found


def numbers(entry):
    """Give the data's numbers for an entry: its bonus, its DC and all of its dice, each as the notation spells it."""
    found = {f"hit {entry['attack_bonus']}"} if "attack_bonus" in entry else set()
    for damage in entry.get("damage", ()):
        for part in damage.get("from", {}).get("options", [damage]):
            found.add(f"{part['damage_dice'].replace(' ', '')}:{part['damage_type']['index']}")
            found |= numbers({"dc": part["dc"]}) if "dc" in part else set()
    if dc := entry.get("dc"):
        found.add(f"{dc['dc_type']['index']}:{dc['dc_value']}")
        found |= {"half" if dc["success_type"] == "half" else "none"} if entry.get("damage") else set()
    return found


def offered(actions):
    found = set()
    for action in actions:
        found |= {f"hit {action.hit}", action.save, *action.damage, *action.rider, "half" if action.half else "none"}
    return found


def is_playable(actions):
    return any(action.hit is not None or (action.save and action.damage) for action in actions)


def test_at_least_98_in_100_attacks_and_damaging_saves_play_with_the_datas_numbers(entries):
    unread = {name for name, _, _, actions in entries if not is_playable(actions)}
    differing = {name for name, entry, _, actions in entries if not numbers(entry) <= offered(actions)} - unread

    assert (len(entries), unread, differing) == (630, NOT_PLAYABLE, DATA_CONTRADICTS_TEXT)
    # Where the data contradicts the text, the next test shows that the action has the text's numbers.
    assert len(unread) <= 0.02 * len(entries)


def test_every_number_that_is_read_stands_in_the_wording(entries):
    for name, _, wording, actions in entries:
        bare = wording.replace(" ", "")
        for action in (action for action in actions if not action.choice_of):
            assert action.hit is None or f"{action.hit:+}tohit" in bare, name
            assert not action.save or f"DC{action.save[4:]}{action.save[:3].title()}" in bare, name
            assert not action.half or "half" in wording, name
            for dice, _, kind in (part.partition(":") for part in (*action.damage, *action.rider)):
                assert re.search(rf"[(:]{re.escape(dice)}\)?{kind}", bare), name


def test_every_monster_is_sound_and_its_saved_text_gives_the_same(bestiary, sound):
    for monster in bestiary.monsters:
        again = tool.with_spells(read_text(sound(monster).text), SRD_5_1)
        for key in (
            "actions",
            "scores",
            "saves",
            "resist",
            "weak",
            "immune",
            "counters",
            "effects",
            "legendary_actions",
        ):
            assert getattr(again, key) == getattr(monster, key), monster.name


def test_the_text_reads_as_the_book_prints_it(bestiary):
    assert bestiary.lookup("lich").legendary_actions == 3
    assert bestiary.lookup("mage").text.split("\n")[1:5] == [
        "Medium humanoid (any race), any alignment",
        "Armor Class 12 (15 with mage armor)",
        "Hit Points 40 (9d8)",
        "Speed 30 ft.",
    ]
    ghost = bestiary.lookup("ghost").text
    assert "\nSpeed 0 ft., fly 40 ft. (hover)\n" in ghost
    assert "\nSenses darkvision 60 ft., passive Perception 11\n" in ghost
    assert "\nChallenge 4 (1,100 XP)\n" in ghost


def test_every_caster_with_slots_has_them_and_spells_that_spend_them(bestiary):
    casters = [monster for monster in bestiary.monsters if "slots):" in monster.text]

    assert len(casters) > 10
    for monster in casters:
        slots = {counter.label for counter in monster.counters if "slots" in counter.label}
        assert len(slots) == len(re.findall(r"\(\d slots?\)", monster.text)), monster.name
        assert slots <= {action.spends.partition(":")[0] for action in monster.actions}, monster.name
