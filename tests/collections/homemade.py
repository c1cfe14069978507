"""Small bestiaries in each format, with creatures of our own making, and large ones made from them."""

import json
from io import BytesIO
from itertools import islice, product
from zipfile import ZIP_DEFLATED, ZipFile

from attrs import evolve

from pyapp.formats.bestiaries.collection import Packer
from pyapp.formats.importers.collecting import File, Gathering
from pyapp.library import collections

KINDS = ("beast", "undead", "dragon", "fey", "construct", "fiend", "ooze")
SIZES = ("tiny", "sm", "med", "lg", "huge")
WORDS = (
    "Ashen Bog Cinder Dusk Elder Fen Gloom Hollow Iron Jade Kiln Lantern Mire Night Oak Pale Quill Rime Salt Thorn",
    "Barrow Cairn Dune Ember Frost Grave Heath Isle Keep Loch Marsh Nettle Orchard Peat Quarry Reef Scree Tarn "
    "Vale Weir",
    "Adder Boar Crab Drake Eel Ferret Goblin Hound Imp Jackal Knight Leech Moth Newt Ogre Pike Rat Shade Toad Urchin "
    "Viper Wolf Wight Yak Zealot",
)


def item(name, type_, text="", **system):
    return {
        "_id": name.replace(" ", "").ljust(16, "X")[:16],
        "name": name,
        "type": type_,
        "system": {"description": {"value": text}, **system},
    }


def spell(name="Spark Rain", **changes):
    system = {
        "level": {"value": 2},
        "time": {"value": "2"},
        "range": {"value": "60 feet"},
        "area": {"type": "burst", "value": 10},
        "traits": {"value": ["fire"], "traditions": ["arcane"]},
        "defense": {"save": {"basic": True, "statistic": "reflex"}},
        "damage": {"0": {"formula": "3d6", "type": "fire", "kinds": ["damage"]}},
        "heightening": {"type": "interval", "interval": 1, "damage": {"0": "1d6"}},
    }
    return item(
        name,
        "spell",
        "<p>Sparks deal @Damage[(@item.level+1)d6[fire]] damage.</p><p>They sting.</p>",
        **system | changes,
    )


DAZZLED = item("Dazzled", "condition", "<p>Lights swim before you.</p>", value={"isValued": False})
SWORD = item("Tin Sword", "weapon")
LANGUAGE = {"PF2E": {"NPC": {"Abilities": {"Glossary": {"Grab": "<p>It holds on.</p>"}}}}}


def npc(name="Lantern Moth", level=2, kind="beast", size="sm", hp=30):
    damage = {
        "a": {"damage": "1d8+2", "damageType": "piercing"},
        "b": {"damage": "1d4", "damageType": "fire", "category": "persistent"},
    }
    flare = (
        "<p>It deals @Damage[2d6[fire]|options:area-damage] damage in a @Template[cone|distance:15] "
        f"(@Check[reflex|dc:18|basic] save), and leaves its foes "
        f"@UUID[Compendium.pf2e.conditionitems.Item.{DAZZLED['_id']}]. "
        "It can't flare again for [[/gmr 1d4 #Recharge]] rounds.</p>"
        "<p>@UUID[Compendium.pf2e.bestiary-effects.Item.Effect: Flare]</p>"
    )
    system = {
        "abilities": {short: {"mod": 1} for short in ("str", "dex", "con", "int", "wis", "cha")},
        "attributes": {"ac": {"value": 17}, "hp": {"value": hp, "max": hp}, "speed": {"value": 25}},
        "details": {"level": {"value": level}},
        "perception": {"mod": 8},
        "saves": {"fortitude": {"value": 6}, "reflex": {"value": 10}, "will": {"value": 5}},
        "traits": {"value": [kind], "size": {"value": size}},
    }
    items = [
        item("Jaws", "melee", bonus={"value": 10}, damageRolls=damage),
        item("Flare", "action", flare),
        item("Grab", "action", "<p>@Localize[PF2E.NPC.Abilities.Glossary.Grab]</p>"),
    ]
    return {"name": name, "type": "npc", "system": system, "items": items}


def names(count):
    """Give up to 10,000 different names."""
    return [" ".join(words) for words in islice(product(*map(str.split, WORDS)), count)]


def pack(count):
    return [npc(name, n % 21 - 1, KINDS[n % 7], SIZES[n % 5]) for n, name in enumerate(names(count))]


def zipped(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content if isinstance(content, str | bytes) else json.dumps(content))
    return buffer.getvalue()


PACKS = {
    "packs/beasts.json": [npc(), npc("Bog Wight", 5, "undead", "med")],
    "packs/beasts_folders.json": [{"name": "Moths", "type": "Actor", "sorting": "a"}],
    "packs/equipment.json": [SWORD],
    "packs/spells.json": [spell()],
    "packs/conditions.json": [DAZZLED],
    "lang/en.json": LANGUAGE,
    "icons/moth.webp": b"RIFF",
}

SHEET = (
    "Name,CR,XP,Alignment,Size,Type,subtype1,AC,AC_Touch,AC_Flat-footed,HP,HD,Fort,Ref,Will,Melee,Ranged,"
    "Str,Dex,Con,Int,Wis,Cha,Feats,Gear\n"
    'Peat Hound,0.33,135,N,Small,magical beast,earth,15,13,13,9,1d10+4,4,4,-1,"bite +3 (1d4+1), 2 claws +3 (1d3)",'
    'spark +4 touch (1d6 fire),12,15,14,-,9,6,"Dodge, Improved Initiative",NULL\n'
    "Gnat Swarm,2.00,600,N,Fine,vermin,swarm,18,18,18,13,3d8,3,3,1,swarm (1d6),,1,14,10,-,10,2,,\n"
)


def table(*columns):
    """Write a 3.5 table as the SRD in Markdown does. Each column is a name, its kind and its hit points."""
    rows = {
        "": [kind for _, kind, _ in columns],
        "Hit Dice:": [f"3d8 ({hp} hp)" for *_, hp in columns],
        "Initiative:": ["+2"] * len(columns),
        "Armor Class:": ["14 (+2 Dex, +2 natural), touch 12, flat-footed 12"] * len(columns),
        "Full Attack:": ["Bite +4 melee (1d6+1)"] * len(columns),
        "Abilities:": ["Str 12, Dex 14, Con 10, Int 2, Wis 11, Cha 6"] * len(columns),
        "Challenge Rating:": [str(hp // 10) for *_, hp in columns],
        "Level Adjustment:": ["—"] * len(columns),
    }
    head = "<tr><td></td>" + "".join(f"<th>{name}</th>" for name, *_ in columns) + "</tr>" if len(columns) > 1 else ""
    body = "".join(
        f"<tr><th>{label}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for label, cells in rows.items()
    )
    return f"## {columns[0][0]}\n\n<table><tbody>{head}{body}</tbody></table>\n\n### Combat\n\nIt bites.\n\n"


def export(*monsters):
    blocks = {name: {"Name": name, "HP": {"Value": 11}, "AC": {"Value": 12}, "Challenge": "1/4"} for name in monsters}
    fight = {"Combatants": [{"Alias": f"{name} 2", "StatBlock": block} for name, block in blocks.items()]}
    return json.dumps({**{f"Creatures.{name}": block for name, block in blocks.items()}, "SavedEncounters.a": fight})


def file(path, content):
    data = (
        content
        if isinstance(content, bytes)
        else (content if isinstance(content, str) else json.dumps(content)).encode()
    )
    return File(path, len(data), lambda: data)


def gathered(*files):
    gathering = Gathering(files)
    gathering.work()
    return gathering


def keep(library, name, packer):
    pages, counts = packer.pages(), (len(packer.rows), len(packer.spells), len(packer.conditions))
    collections.keep(library.root, name, collections.new_head(pages, packer.games, *counts), pages)


def keep_copies(library, name, models, count=10_000):
    """Give a library a large collection quickly: copies of some stat blocks, each under a name of its own."""
    packer = Packer()
    for number, title in enumerate(names(count)):
        model = models[number % len(models)]
        packer.add(evolve(model, name=title, text=model.text.replace(model.name, title), bestiary_key=None))
    keep(library, name, packer)
