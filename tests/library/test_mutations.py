"""Whatever the decoder lets in can be drawn and played. `SEGUE_MUTATIONS=100000` makes this a long run."""

import json
import os
from contextlib import suppress
from random import Random

import pytest

from pyapp.catalogue import SYSTEMS
from pyapp.engine.state.history import History, Step
from pyapp.formats import links, saves
from pyapp.formats.data.unreadable import Unreadable
from pyapp.formats.links import abridged
from pyapp.formats.saves import snapshot
from pyapp.session import Session
from pyapp.session.playback import play_back
from tests.library import fights
from tests.transcripts import TRANSCRIPTS

TRIES = int(os.environ.get("SEGUE_MUTATIONS", "300"))
ODD = [
    None,
    True,
    False,
    0,
    -1,
    1,
    2,
    11,
    21,
    999,
    -999,
    10**6,
    10**15,
    1.5,
    "",
    " ",
    "7",
    "x",
    "\ud800",
    [],
    {},
    [1],
    [[]],
]


def spots(data):
    """Every place that holds a value, as its container and its key."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from spots(data[key])


def mutated(original, donor, random):
    """With a change or two. Most are plausible ones, since those get past the types and reach the deeper checks."""
    data, donor = json.loads(json.dumps([original, donor]))
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        holder, key = random.choice(list(spots(data)))
        value, way = holder[key], random.randrange(7)
        if way == 0:
            del holder[key]
        elif way == 1 and isinstance(holder, list):
            holder.insert(random.randrange(len(holder)), json.loads(json.dumps(value)))
        elif way == 2 and isinstance(holder, dict):
            kin = [each for each, _ in spots(donor) if isinstance(each, dict) and each.keys() & holder.keys()]
            holder.update([random.choice(list(random.choice(kin).items()))] if kin else [])
        elif way == 3 and isinstance(holder, dict) and key.isdigit():
            holder[str(random.randint(0, 20))] = holder.pop(key)
        elif way < 6 and isinstance(value, int):
            holder[key] = not value if isinstance(value, bool) else value + random.choice([-10, -3, -1, 1, 2, 10])
        elif way < 6 and isinstance(value, str) and value:
            cut = random.randrange(len(value))
            holder[key] = value[:cut] + random.choice(["", "e", "z", "-", "9", " ", "|", "#", "@"]) + value[cut + 1 :]
        else:
            holder[key] = json.loads(json.dumps(random.choice(ODD)))
        if not data:
            break
    return data


def moments(system):
    found = [fights.example(system).history.steps[5].encounter]
    for seed in range(max(3, TRIES // 200)):
        session = fights.seeded(fights.example(system), seed)
        found += [session.encounter for _ in fights.at_random(session, Random(seed), 40)]
    return found


def play_on(session, random):
    for _ in fights.at_random(fights.seeded(session, 0), random, 6):
        pass
    for _ in range(12):
        fights.advance(session)
    fights.draw(session)
    return session


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_state_that_play_reaches_is_let_in_unchanged(system):
    for encounter in moments(system):
        assert snapshot.read(json.loads(json.dumps(snapshot.write(encounter)))) == encounter
        assert snapshot.write(links.read_gm(links.gm_fragment(encounter))) == abridged.abridge(encounter)


def test_every_state_of_every_transcript_is_let_in_unchanged():
    for name, text in TRANSCRIPTS.items():
        session = fights.seeded(Session(), 0)
        for _ in play_back(text, session):
            assert snapshot.read(snapshot.write(session.encounter)) == session.encounter, name


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_mutated_snapshot_is_refused_or_plays_on(system):
    snapshots, accepted = list(map(snapshot.write, moments(system))), 0
    for seed in range(TRIES):
        random = Random(seed)
        with suppress(Unreadable):
            encounter = snapshot.read(mutated(random.choice(snapshots), random.choice(snapshots), random))
            play_on(Session(History((Step(encounter),))), random)
            accepted += 1
    assert TRIES / 10 < accepted < TRIES


@pytest.mark.parametrize("system", ["fluid", "segments"])
def test_a_mutated_link_or_file_is_refused_or_plays_on(system):
    session, accepted = fights.play(fights.example(system), "undo"), 0
    *_, packed = links.unpack(links.gm_fragment(session.encounter))
    file = json.loads(saves.write_file(session.save))
    for seed in range(TRIES // 2):
        random = Random(seed)
        with suppress(Unreadable, UnicodeEncodeError):
            encounter = links.read_gm(links.pack("gm", mutated(packed, packed, random)))
            play_on(Session(History((Step(encounter),))), random)
            accepted += 1
        with suppress(Unreadable):
            opened = Session.of(saves.read_file(json.dumps(mutated(file, file, random))))
            for _ in range(random.randrange(12)):
                opened.run("undo")
            play_on(opened, random)
            accepted += 1
    assert TRIES / 20 < accepted < TRIES
