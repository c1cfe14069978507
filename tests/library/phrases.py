"""Gathers the phrasebook of a format version: the keys, words and sayings that links hold, the commonest last."""

import json
import re
from collections import Counter
from random import Random

from pyapp.catalogue import SYSTEMS
from pyapp.formats.data import bounded
from pyapp.formats.links import abridged, columns
from pyapp.session import Session
from pyapp.session.playback import play_back
from tests.library import fights
from tests.transcripts import TRANSCRIPTS

MOST_BYTES = 12_000

# What stands between one value and the next: keys and brackets, with no name or number of any one fight.
_SCAFFOLD = re.compile(r'["\]}]*,?(?:[\[{]*"(?!\d)\w+":)+[\[{]*(?:"[=&|]?|true)?(?:\}+,)?')
_OWN_WORDS = re.compile(r'"(?:system|stage|side|choice|deed|step|how|edge|upkeep|task)":"[|a-z0-9 ]*')


def encounters():
    for system in SYSTEMS:
        # Not the seeds that the tests of length use.
        for seed in range(100, 104):
            session = fights.realistic(system, 12, seed)
            yield from [session.encounter] * 10
            yield from (session.encounter for _ in fights.at_random(session, Random(seed), 25))
    for text in TRANSCRIPTS.values():
        session = fights.seeded(Session(), 0)
        yield from {id(session.encounter): session.encounter for _ in play_back(text, session)}.values()


def phrasebook():
    found = Counter()
    for encounter in encounters():
        sayings, data = abridged.write(encounter)
        found.update(json.dumps(saying, ensure_ascii=False)[1:-1] + "|" for saying in sayings.split("|"))
        found.update(_SCAFFOLD.findall(bounded.dumps(data)))
        found.update(re.sub(r"\|+", "|", words) for words in _OWN_WORDS.findall(bounded.dumps(data)))
    conditions = sorted({word for system in SYSTEMS.values() for word in system.conditions})
    phrases = [f'"id":"={columns.LETTERS[1:]}', "|" + "|".join(conditions)]
    for phrase, _ in found.most_common():
        if not any(phrase in other for other in phrases) and len("".join([*phrases, phrase]).encode()) <= MOST_BYTES:
            phrases.append(phrase)
    return "\n".join(reversed(phrases)) + "\n"
