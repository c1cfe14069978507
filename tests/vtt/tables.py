"""What the tests of both tabletops start from."""

from attrs import evolve

from pyapp.engine.state.encounter import Origin
from pyapp.formats.exporters import EXPORTS
from tests.players.fights import fight

# One fight for each way of keeping time: the order of its turns, first to last, and the index of the one that is up.
TANGLES = {
    "5e2014": (
        "add Ada side=party init=18\nadd Ogre init=18\nadd Bo init=18\nstart\nnext",
        ["Ada", "Ogre", "Bo"],
        1,
    ),
    "fluid": (
        "add Ada side=party init=27\nadd Ogre init=12\nadd Bo init=-2\nstart",
        ["Ada", "Ogre", "Ada", "Bo"],
        0,
    ),
    "segments": (
        "add Ada side=party fixed=2,9\nadd Ogre fixed=2,5,10\nadd Bo fixed=5\nstart\nnext\nnext",
        ["Ada", "Ogre", "Ogre", "Bo", "Ada", "Ogre"],
        2,
    ),
    "countup": (
        "add Ada side=party init=7\nadd Ogre init=3\nadd Bo init=7 dex=18\nstart\nnext 12",
        ["Ogre", "Bo", "Ada", "Ogre"],
        1,
    ),
}


def export(key, session):
    return next(each for each in EXPORTS if each.key == key).write(session.rules, session.history)


def fight_of(blocks, system):
    """Imported creatures, under other names, so that only their tokens can tell the tabletop who they are."""
    added = (
        f"add Creature{number} side=party init={block.rolled} hidden={'yes' if block.hidden else 'no'}"
        for number, block in enumerate(blocks)
    )
    session = fight(system, "\n".join([*added, "start"]))
    table = session.table()
    pairs = zip(table.everyone, blocks, strict=True)
    table.change(creatures=tuple(evolve(creature, origin=Origin(token=block.token)) for creature, block in pairs))
    session.keep(table, "import")
    return session
