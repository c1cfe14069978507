from pathlib import Path

import pytest

from pyapp.engine.state.statblock import Abilities
from pyapp.formats.importers import read

LAYOUTS = sorted(path.stem for path in (Path(__file__).parent / "blocks").iterdir())
GAMES = {"5e-2014": ("5e2014", 3), "5e-2024": ("5e2024", 5), "35": ("3.5", 8), "pf1": ("pf1", 8), "pf2": ("pf2", 9)}
SAVED_AS = {
    "typed": str,
    "upper case": str.upper,
    "lower case": str.lower,
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "indented": lambda text: text.replace("\n", "  \n    "),
    "tab indented": lambda text: "\t" + text.replace("\n", "\n\t"),
}


def doubted(block):
    return {doubt.field for doubt in block.doubts}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(blocks, only, layout, saved_as):
    block = only(SAVED_AS[saved_as](blocks[layout]))

    game, initiative = next(value for prefix, value in GAMES.items() if layout.startswith(prefix))
    assert (block.name.title(), block.game, block.initiative) == ("Bog Lantern", game, initiative)
    assert (block.hp, block.max_hp, block.ac, block.constitution_save) == (45, 45, 14, 4)
    assert block.modifiers == Abilities(1, 3, 2, -1, 0, -2)
    assert (block.level, block.attacks) == ((2, None) if game == "pf2" else (7, 3))
    assert block.doubts == ()


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name.startswith(("35", "pf1"))])
def test_d20_details(blocks, only, layout):
    block = only(blocks[layout])

    assert (block.bab, block.flat_footed_ac, block.dodge, block.caster_level, block.concentration) == (5, 10, 1, 6, 9)
    assert (block.improved_initiative, block.other_initiative) == (True, 1)


@pytest.mark.parametrize("order", [sorted, lambda names: sorted(names, reverse=True)])
def test_several_blocks_of_several_games_at_once(blocks, only, order):
    batch = read("\n".join(blocks[layout] for layout in order(LAYOUTS)))

    def numbers(block):
        return block.name, block.game, block.hp, block.ac, block.initiative, block.scores, block.attacks

    assert [numbers(block) for block in batch.blocks] == [numbers(only(blocks[layout])) for layout in order(LAYOUTS)]
    assert batch.problems == ()


COLUMNS = [
    ["", "Reedling", "Reedlord"],
    ["", "Small Plant", "Large Plant (Aquatic)"],
    ["Hit Dice:", "1/2 d8 (2 hp)", "9d8+18 (58 hp)"],
    ["Initiative:", "–1", "+6"],
    ["Armor Class:", "10 (+1 size, –1 Dex), touch 10, flat-footed 10", "17 (+2 Dex), touch 11, flat-footed 15"],
    ["Base Attack/Grapple:", "+0/–5", "+6/+14"],
    ["Full Attack:", "Slam +0 melee (1d3)", "2 slams +9 melee (1d8+4)"],
    ["Abilities:", "Str 8, Dex 9, Con 10, Int —, Wis 10, Cha 3", "Str 18, Dex 14, Con 14, Int 6, Wis 10, Cha 9"],
    ["Feats:", "—", "Improved Initiative"],
]
TABLES = {
    "tabs": "\n".join("\t".join(row) for row in COLUMNS),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in COLUMNS),
    "html": "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in COLUMNS),
    "a line for each cell": "\n".join("\n".join(row) for row in COLUMNS),
    "spaces": "\n".join(" ".join(row) for row in COLUMNS),
}


@pytest.mark.parametrize("table", TABLES)
def test_columns_are_creatures(table):
    small, large = read(TABLES[table]).blocks

    assert (small.name, small.hp, small.ac, small.initiative, small.scores.intelligence) == (
        "Reedling",
        2,
        10,
        -1,
        None,
    )
    assert (large.name, large.hp, large.ac, large.initiative, large.bab, large.level) == ("Reedlord", 58, 17, 6, 6, 9)
    if table == "spaces":
        assert (large.attacks, doubted(large)) == (None, {"attacks", "improved_initiative"})
    else:
        assert (large.attacks, large.improved_initiative, small.improved_initiative) == (2, True, False)


@pytest.mark.parametrize(
    ("layout", "printed", "changed", "blank"),
    [
        ("5e-2024-pdf", "AC 14", "AC 11 + the spell's level", "ac"),
        ("5e-2024-pdf", "HP 45 (7d8 + 14)", "HP 5 plus five times your level", "max_hp"),
        ("5e-2024-pdf", "HP 45 (7d8 + 14)", "HP 7d8 + 14", "max_hp"),
        ("5e-2024-pdf", " Initiative +5 (15)", "", "initiative"),
        ("5e-2014-web", "17 (+3)", "11 (+3)", "initiative"),
        ("5e-2014-web", "17 (+3)\t", "", "initiative"),
        ("5e-2014-web", "two tendril attacks and one bite attack", "1d4 tendril attacks", "attacks"),
        ("35-web", "2 tendrils +8", "2 tendrils +8/+3", "attacks"),
        ("pf1-web", "AC 14, touch 14, flat-footed 10 (+3 Dex, +1 dodge)\n", "", "ac"),
        ("pf2-web", "HP 45; ", "", "max_hp"),
    ],
)
def test_an_unsettled_value_is_blank_and_pointed_out(blocks, only, layout, printed, changed, blank):
    block = only(blocks[layout].replace(printed, changed))

    assert getattr(block, blank) is None
    assert blank in doubted(block)


@pytest.mark.parametrize(
    "name", ["Huge Giant Crab", "Giant Rat", "Large Dragon Turtle", "Creature of the Fen", "Level 3 Guard"]
)
def test_a_name_may_look_like_a_size_and_type(blocks, only, name):
    assert only(blocks["5e-2014-web"].replace("Bog Lantern", name)).name == name


def test_a_block_without_its_name_says_so(blocks, only):
    assert doubted(only(blocks["5e-2014-web"].removeprefix("Bog Lantern\n"))) == {"name"}


def test_a_block_without_its_top_is_reported(blocks):
    batch = read(blocks["5e-2014-web"] + blocks["pf1-web"].partition("Defense")[2])

    assert [block.hp for block in batch.blocks] == [45]
    assert "another stat block" in batch.problems[0].reason


def test_traits_give_advantage_legendary_actions_and_caster_level(blocks, only):
    traits = (
        "Wary. The lantern has advantage on initiative rolls.\nSpellcasting. It is a 5th-level spellcaster.\n"
        "Legendary Actions\nThe lantern can take 2 legendary\nactions, choosing from the options below."
    )
    block = only(blocks["5e-2014-web"] + traits)

    assert (block.initiative_advantage, block.legendary_actions, block.caster_level) == (True, 2, 5)
    assert "Hit: 6 (1d6 + 3) fire damage." in block.text


def test_a_footnote_mark_is_not_a_digit(blocks, only):
    assert only(blocks["pf1-web"].replace("Init +8", "Init +8¹")).initiative == 8


@pytest.mark.parametrize(
    ("melee", "attacks"),
    [("+1 flaming, keen flail +9/+4 (1d8), 2 wings +3 (1d4)", 4), ("swarm (1d6 plus distraction)", 1)],
)
def test_the_attack_line_ends_at_the_next_label(only, melee, attacks):
    block = only(f"Reedling CR 1\nInit +1\nAC 12\nhp 5\nMelee {melee}\nBase Atk +1")

    assert block.attacks == attacks


@pytest.mark.parametrize(("line", "initiative"), [("Init +4", 4), ("Initiative: 0", 0), ("Initiative 14", None)])
def test_a_homemade_initiative_line_belongs_to_its_block(blocks, only, line, initiative):
    assert only(blocks["5e-2014-web"].replace("Speed", f"{line}\nSpeed")).initiative == initiative


def test_a_pf2_block_with_its_lines_run_together(only):
    block = only("REEDLING CREATURE –1 N SMALL PLANT Perception +4 Str 0, Dex +2, Int –4 AC 15; Fort +5, Will +2 HP 8")

    assert (block.name, block.level, block.initiative, block.ac, block.hp) == ("REEDLING", -1, 4, 15, 8)


def test_an_adventure_around_a_block_is_ignored(blocks, only):
    assert only("Creatures: One lantern lurks here (AC 15, hardness 5).\n" + blocks["pf1-web"]).name == "Bog Lantern"


@pytest.mark.parametrize("word", ["<buckles>", "<section of rope>", "<b-17 3>"])
def test_a_word_in_angle_brackets_is_no_tag(word):
    tagged = f'<p class="x"><b>Gear.</b> It wears {word} <x-tip>too</x-tip>.</p>'
    (block,) = read(f"Imp\nTiny fiend, lawful evil\nArmor Class 13\nHit Points 10 (3d4 + 3)\n{tagged}").blocks
    assert f"Gear. It wears {word} too." in block.text
