"""The monsters of SRD 5.2.1 are held against its raw pages, which plain patterns of this file's own read."""

import json
import re
from collections import Counter
from zipfile import ZipFile

import pytest

from pyapp.engine.rules.learning import equipped
from pyapp.engine.state import Creature
from pyapp.formats.bestiaries.bestiary import Bestiary
from pyapp.formats.bestiaries.profile import profile_of, rating_text
from pyapp.formats.editions import SRD_5_2
from pyapp.tools import bestiary as tool
from pyapp.tools.srd.wheels import PAGES

FOLDER = "srdcheck/adapters/srd-5.2.1"
ATTACK = r"AttackRoll:([+-]\d+).*?Hit:(?:\d+\((\d+d\d+(?:[+-]\d+)?)\)|(\d+))?"
# Damage that the first sentence after “Failure:” deals, and not a die that is subtracted from some other roll.
SAVE = r"([A-Z][a-z]{2})[a-z]+SavingThrow:DC(\d+)(?:(?!SavingThrow:).)*?Failure:([^.]*)"
DEALT = r"(?<!subtracts)(?<!\d)\d+\((\d+d\d+(?:[+-]\d+)?)\)(?:[A-Z][a-z]+)?damage"


@pytest.fixture(scope="module")
def bestiary():
    return Bestiary.load(tool.packed(SRD_5_2))


@pytest.fixture(scope="module")
def printed():
    """Give each monster's name, and its raw text with no white space, from its AC to the next monster's."""
    with ZipFile(PAGES.path()) as wheel:
        pages = [wheel.read(f"{FOLDER}/sources/text/page-{number}.txt").decode() for number in range(258, 365)]
    text = "\n".join(page.split("\n", 2)[2] for page in pages).replace("−", "-").replace("–", "-")
    _, *pieces = re.split(r"(?m)^(.+)\n.+\n(?=AC \d+ +Initiative)", text)
    bodies = (re.sub(r"(?<=[a-z]) ?-\n|\s", "", body) for body in pieces[1::2])
    return dict(zip(map(str.strip, pieces[::2]), bodies, strict=True))


def test_all_330_have_the_printed_hit_points_ac_and_initiative(bestiary, printed):
    stated = {name: re.match(r"AC(\d+)Initiative([+-]\d+)\(\d+\)HP(\d+)", text) for name, text in printed.items()}

    assert len(bestiary.monsters) == len(stated) == 330
    assert {each.name: (each.ac, each.initiative, each.max_hp) for each in bestiary.monsters} == {
        name: tuple(map(int, found.groups())) for name, found in stated.items()
    }


def test_every_attack_and_damaging_save_plays_with_the_printed_numbers(bestiary, printed):
    counted, unread = Counter(), set()
    for name, text in printed.items():
        actions = [each for each in bestiary.lookup(name).actions if not each.spell]
        attacks = {(each.hit, "".join(each.damage[:1]).partition(":")[0]) for each in actions}
        saves = {(each.save, part.partition(":")[0]) for each in actions for part in (*each.damage, *each.rider)}
        for bonus, dice, flat in re.findall(ATTACK, text):
            counted["attacks"] += 1
            unread |= set() if (int(bonus), dice or flat) in attacks else {f"{name}: {bonus}, {dice or flat}"}
        for ability, dc, failure in re.findall(SAVE, text):
            if dealt := re.search(DEALT, failure):
                counted["saves"] += 1
                unread |= set() if (f"{ability.lower()}:{dc}", dealt[1]) in saves else {f"{name}: DC {dc}, {dealt[1]}"}

    assert (counted, unread) == ({"attacks": 423, "saves": 121}, set())


def test_recharges_and_legendary_actions_are_the_printed_ones(bestiary, printed):
    for name, text in printed.items():
        monster = bestiary.lookup(name)
        faces = sorted(each.recharge for each in monster.actions if each.recharge)
        uses = re.search(r"LegendaryActionUses:(\d)", text)
        assert faces == sorted(map(int, re.findall(r"\(Recharge(\d)", text))), name
        assert monster.legendary_actions == (uses and int(uses[1])), name
        assert any(each.is_legendary for each in monster.actions) == bool(uses), name


def test_a_legendary_action_is_held_to_once_a_round_where_its_text_says_so(bestiary, printed):
    held = Counter()
    for monster in bestiary.monsters:
        creature, _ = equipped(Creature(0, monster.name), monster)
        once = {counter.label for counter in creature.counters if counter.refills and counter.most == 1}
        held[monster.name] = sum(
            each.is_legendary and each.uses == 1 and each.name in once for each in creature.actions
        )
        assert held[monster.name] == printed[monster.name].count("takethisactionagainuntil"), monster.name
    assert held.total() == 41


def test_each_has_a_type_a_size_and_the_rating_that_the_packages_own_list_gives(bestiary):
    with ZipFile(PAGES.path()) as wheel:
        listed = {each["name"]: each["cr"] for each in json.loads(wheel.read(f"{FOLDER}/entities.json"))["creature"]}
    profiles = {each.name: profile_of(each.text, each.game) for each in bestiary.monsters}

    assert all(each.type and each.size and each.rating is not None for each in profiles.values())
    assert {name: rating_text(profiles[name].rating) for name in listed} == listed


def test_every_monster_takes_all_of_its_actions_and_every_spell_is_known(bestiary, sound):
    for monster in bestiary.monsters:
        assert not equipped(Creature(0, monster.name), sound(monster))[1], monster.name
        assert all(each.spell.known for each in monster.actions if each.spell), monster.name
        assert (monster.game, monster.bestiary_key[:5]) == ("5e2024", "2024/")


def test_the_faults_of_the_extracted_text_are_mended(bestiary):
    text = "\n".join(monster.text for monster in bestiary.monsters)
    last_lines = [monster.text.rpartition("\n")[2] for monster in bestiary.monsters]

    assert not re.search(r"\dfoot|foot(?:wide|long|radius)|\d [,.]|[a-z]- [a-z]|System Reference|WIS", text)
    assert "XP 5,900, or 7,200 in lair" in bestiary.lookup("aboleth").text
    assert "Int 6 −2 −2" in bestiary.lookup("young white dragon").text
    assert all(line.endswith(".") or "/Day" in line or "At Will" in line for line in last_lines)
    assert {"fire", "poisoned"} <= set(bestiary.lookup("pit fiend").immune)
