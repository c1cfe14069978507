"""These targets damage what a GM types."""

import re
from functools import cache
from random import Random

from hypothesis import strategies as st

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands import Command
from pyapp.engine.commands.amounts import read_amount
from pyapp.engine.commands.combat import Defences, Parts
from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.state.dice import Dice
from pyapp.formats.notation import TOKEN
from tests.engine.recipes import any_fields, any_options, valid_options
from tests.fuzz import seeds
from tests.fuzz.damage import RANDOMS, garbled, one_in, one_of
from tests.fuzz.laws import assert_can_be_kept, assert_can_be_used, assert_plays_on, fresh_tab, submit
from tests.library import fights
from tests.transcripts import TRANSCRIPTS
from tests.ui.tabs import Tab
from tests.ui.test_quick_roster import test_six_goblins as roster_test


def notation(draw):
    """A refused line changes nothing. An accepted one does the same when it is written out and typed again."""
    name = draw(one_of(TRANSCRIPTS))
    lines = seeds.commands(name)
    index = draw(one_of(range(len(lines))))
    line, before = draw(garbled([lines[index]] * len(lines) * 2 + lines)), seeds.encounters(name)[index]
    session, twin = seeds.session_at(before), seeds.session_at(before)
    answer = session.run(line)
    if answer.startswith("refused: "):
        assert session.encounter == before
        return False
    twin.run(twin.write(twin.parse(line)))
    assert twin.encounter == session.encounter
    fights.draw(session)
    assert_can_be_kept(session)
    return True


AMOUNTS = sorted({"7", "-2", "1d4 - d6 + 2", *re.findall(r"\b\d*d\d[\dd+-]*", "".join(TRANSCRIPTS.values()))})


def dice(draw):
    """An amount reads back as itself, and any roll of it is within its bounds."""
    typed = draw(garbled(AMOUNTS) | st.text("0123456789dD+-− ", max_size=12))
    try:
        amount = read_amount(typed)
    except Refusal:
        return False
    assert read_amount(amount.text) == amount
    session = fights.played("add Ash hp=9")
    for chance in (lambda sides: 1, lambda sides: sides, session.chance):
        least = amount.plus + sum(h.dice if h.sign > 0 else -h.dice * h.sides for h in amount.handfuls)
        assert least <= session.table(Dice(chance)).total(amount, "Amount") <= amount.most
    session.run(f'{draw(one_of(["damage Ash ", "heal Ash ", "set Ash hp=", "set Ash init="]))}"{typed}"')
    assert_can_be_kept(session)
    return True


ACTION_FIELDS = sorted(
    {
        fields
        for text in TRANSCRIPTS.values()
        for fields in re.findall(r'(?m)^> action (?:"[^"]+"|\S+) (?:"[^"]+"|\S+) (.+)', text)
    }
)
GAMES = ["5e2014", "5e2024", "pf2", "3.5", "pf1", "plain"]


@cache
def orc_in(system, game):
    """Give an encounter with an orc, who has the blows that the scenarios' multiattacks name."""
    blows = (f"action Orc {name} hit=4 damage=1d6" for name in ("Bite", "Claw", "Axe"))
    return fights.played(f"system {system}", f"option game={game}", "add Orc hp=30", *blows).encounter


def armed(draw):
    return seeds.session_at(orc_in(draw(one_of(SYSTEMS)), draw(one_of(GAMES))))


@cache
def sound_fields():
    """The scenarios also show what is refused, and damage to that would seldom be let in."""
    encounter = orc_in("d20", "plain")
    return [each for each in ACTION_FIELDS if not seeds.session_at(encounter).run(f"action Orc Test {each}")]


def action_command(draw):
    """A refused action changes nothing. An accepted one is the same when written out and typed again, and is usable."""
    session = armed(draw)
    # Damage to a key is refused at once, so most of it goes to a value.
    pairs = TOKEN.findall(draw(one_of(sound_fields())))
    index = draw(one_of(range(len(pairs))))
    key, sign, value = ("", "", pairs[index]) if draw(one_in(5)) else pairs[index].rpartition("=")
    pairs[index] = key + sign + draw(garbled([value]))
    more = draw(one_of(ACTION_FIELDS)).split()[-1] if draw(one_in(5)) else ""
    line, before = " ".join(["action Orc Test", *pairs, more]), session.encounter
    if session.run(line).startswith("refused: "):
        assert session.encounter == before
        return False
    twin = seeds.session_at(before)
    twin.run(twin.write(twin.parse(line)))
    assert twin.encounter == session.encounter
    assert_can_be_used(session, "Orc", session.table().named("Orc").actions[-1])
    return True


PARTS = [
    "2d10+8 piercing, 2d6 fire",
    "1d8 + 4 slashing; 1 cold iron",
    *sorted({*re.findall(r"\b(?:damage|rider)=([^\s\"]+)", "".join(TRANSCRIPTS.values()))}),
]
DEFENCES = ["fire, cold 5, physical:10/silver / magic", "all:5/adamantine", "piercing:99"]


def damage_parts(draw):
    """Parts and defences read back as themselves. A hit with them never heals, and the fight can be saved."""
    read = []
    for kind, typed in ((Parts(), draw(garbled(PARTS))), (Defences(), draw(garbled(DEFENCES)))):
        try:
            read.append(kind.read((typed,), "Damage", None))
        except Refusal:
            read.append(())
        assert kind.read(read[-1], "Damage", None) == read[-1]
    parts, defences = read
    assert all(read_amount(dice).text == dice for dice, _, _ in (part.partition(":") for part in parts))
    if parts and draw(one_in(4)):
        session = armed(draw)
        session.do(Command("action", {"who": ("Orc",), "name": ("Test",), "hit": ("5",), "damage": parts}))
        fights.play(session, "add Imp hp=20 max_hp=40 ac=1")
        if defences:
            session.do(Command("set", {"who": ("Imp",), draw(one_of(["resist", "weak"])): defences}))
        session.run(f"use Orc Test Imp {draw(one_of(['hit', 'crit']))}=Imp")
        assert session.table().named("Imp").current_hp <= 20
        assert_can_be_kept(session)
    return bool(parts)


@cache
def sound_recipes():
    return [valid_options(Random(seed)) for seed in range(40)]


def recipes(draw):
    """Options and fields are refused with a reason, or can be drawn, and then start and play or give a reason."""
    random = draw(RANDOMS)
    options = any_options(random) if draw(one_in(4)) else random.choice(sound_recipes())
    lines = [options, f"add Ash side=party {any_fields(random)} card=KH", f"add Orc {any_fields(random)}"]
    for number in random.sample([0, 0, 1, 2], random.choice([1, 1, 2])):
        verb, *pairs = lines[number].split()
        index = random.randrange(len(pairs))
        key, sign, value = pairs[index].rpartition("=")
        pairs[index] = key + sign + draw(garbled([value] * 5 * len(AMOUNTS) + AMOUNTS))
        lines[number] = " ".join([verb, *pairs])
    # Drawing the page takes most of the time.
    if draw(one_in(10)):
        tab = Tab("system custom")
        fights.seeded(tab.platform, 0)
        for line in lines:
            tab.ask(line)
            assert not tab.text("banner")
    session = fights.played("system custom")
    answers = [session.run(line) for line in lines]
    assert_can_be_kept(session)
    if session.run("start"):
        return False
    assert_plays_on(session)
    return not any(answer.startswith("refused: ") for answer in answers)


ROSTERS = [*seeds.cases_of(roster_test), "Wren party hp 9/24 init 14\nd4 Rat hp 1d4+1 hidden\nGuard 2 arrives 3"]


def roster(draw):
    """All of the lines are added, or none."""
    tab = fresh_tab(draw)
    added = submit(tab, "add_lines", {"lines": draw(garbled(ROSTERS))})
    assert added == bool(tab.session.encounter.creatures)
    assert_can_be_kept(tab.session)
    return added


SEARCHES = ["12 shadows group", "an ogre hp=2d8 hidden", "huge giant cr 1/4-9", 'elite wolf x1d4 follows="Wren"']


def searches(draw):
    """Whatever is typed into the search gives a list, a monster or a refusal."""
    tab = fresh_tab(draw)
    tab.run("add Wren")
    submit(tab, "bestiary", {"search": draw(garbled(SEARCHES))})
    assert_can_be_kept(tab.session)
    return len(tab.session.encounter.creatures) > 1
