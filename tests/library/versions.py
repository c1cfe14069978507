"""Write what a format version is held to: `python -m tests.library.versions`.

That is its schema, the phrasebook of its links, and a few fixtures of all that is saved, with how they play on.
`--force` writes over the current version, which is right only until it has been released.
`--schema` only adds today's fields and phrases to the schema, so that they are held to from now on as well.
"""

import argparse
import sys
from random import Random

from pyapp.catalogue import SYSTEMS, load_everything
from pyapp.engine.player_view.view import player_view
from pyapp.engine.state.history import History, Step
from pyapp.formats import house_rules, links, saves
from pyapp.formats.house_rules import HouseRule
from pyapp.formats.links.invitation import Invitation, live_fragment
from pyapp.formats.links.player import player_fragment
from pyapp.formats.saves import snapshot
from pyapp.library import Library, parties
from pyapp.library.storage import MemoryStorage
from pyapp.session import Session
from tests.library import fights, phrases, readings, schema
from tests.transcripts import ROOT

FIXTURES = ROOT / "tests/fixtures"
CURRENT = FIXTURES / f"v{snapshot.VERSION}"


def tangled(system):
    """Of the moments that random play reaches from the example fight, give the one with most kinds of state in use."""

    def keys(data):
        inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
        own = {key for key in data if not key.isdigit()} if isinstance(data, dict) else set()
        return own.union(*map(keys, inner))

    moments = []
    for seed in range(20):
        session = fights.seeded(fights.example(system), seed)
        moments += [session.history for _ in fights.at_random(session, Random(seed), 30)]
    session = Session(max(moments, key=lambda history: len(keys(snapshot.write(history.present.encounter)["fight"]))))
    session.history = History(session.history.steps[-3:])
    return fights.play(session, "title Undone", "undo")


def playing_on(encounter):
    """Make a transcript that gives every roll, and asks only what the rules settle, so that wording may change."""
    session = Session(History((Step(encounter),)))
    random = Random(1)
    session.run = _recording(session.run, said := [])
    session.run("dice " + " ".join(str(random.randint(1, 4)) for _ in range(150)))
    for _ in range(10):
        fights.advance(session)
        session.run("now")
        session.run("order")
    for creature in session.encounter.creatures:
        for fact in ("hp", "effects"):
            session.run(f'show "{creature}" {fact}')
    return "\n".join(said) + "\n"


def _recording(run, said):
    def record(line):
        answer = run(line)
        said.extend(filter(None, [f"> {line}", "refused" if answer.startswith("refused: ") else answer]))
        return answer

    return record


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def write_link(name, fragment, reading):
    write(CURRENT / f"{name}.txt", "\n".join([fragment, "", *reading, ""]))


HOUSE_RULES = {
    "segments": ("system segments", "option game=pf1 draw=4 chart=on chart1=9"),
    "countup": ("system countup", "option game=5e2024 move=4"),
    "custom": ("system custom", "recipe sides", "option roll=2d6+1 ties=party,rolloff"),
}


def write_house_rules():
    """Each gets a link, with the rule as it is stored and a transcript of how it plays."""
    for name, lines in HOUSE_RULES.items():
        rule = HouseRule.of(f"Our {name} ⚔", fights.played(*lines).encounter)
        session = Session(History((Step(rule.new_encounter()),)))
        session.run = _recording(session.run, said := [])
        for line in ("add Wren side=party hp=30", "add Ogre hp=40", "dice " + "3 1 4 2 " * 5, "start", "next", "order"):
            session.run(line.strip())
        write_link(f"rule-links/{name}", house_rules.fragment(rule), [house_rules.write(rule), *said])


def write_fixtures():
    """Every system gets a link. Of those that share a scheduler, the one with most features gets all the rest."""
    library = Library(MemoryStorage(), "")
    by_size = sorted(load_everything(), key=lambda rules: len(rules.features))
    fullest = {type(rules.scheduler): rules.name for rules in by_size}.values()
    for system in SYSTEMS:
        session = tangled(system)
        write(CURRENT / f"{system}.link", links.gm_fragment(session.encounter) + "\n")
        write(CURRENT / f"{system}.txt", playing_on(session.encounter))
        if system in fullest:
            library.save(system, session)
            write(CURRENT / f"{system}.json", saves.write_file(session.save))
            view = player_view(session.rules, session.history)
            write_link(f"player-links/{system}", player_fragment(view), readings.describe_view(view))
    write_house_rules()
    invitation = Invitation("wss://relay.example.org/mqtt", "a1" * 16, "b2" * 32, "c3" * 65)
    write_link("live-links/relay", live_fragment(invitation), readings.describe_invitation(invitation))
    session = fights.played("add Wren side=party hp=30 dex=18", "counter Wren luck 3", "damage Wren 9")
    parties.save_creature(library, session.table(), session.encounter.creatures[0])
    parties.save_party(library, session, "Heroes")
    write(CURRENT / "backup.json", library.backup())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--force", action="store_true")
    parser.add_argument("--schema", action="store_true")
    options, schema_file = parser.parse_args(), CURRENT / "schema.txt"
    if options.schema:
        if broken := schema.breaks(schema.read(schema_file.read_text("utf-8")), schema.today()):
            sys.exit("\n".join(broken))
    elif CURRENT.exists() and not options.force:
        sys.exit(f"Version {snapshot.VERSION} is written already. See --help.")
    else:
        write(ROOT / f"pyapp/formats/links/phrasebooks/{snapshot.VERSION}.txt", phrases.phrasebook())
        write_fixtures()
    write(schema_file, schema.written(schema.today()))


if __name__ == "__main__":
    main()
