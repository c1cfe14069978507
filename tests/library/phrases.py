"""Gather the phrasebook of a format version: the keys, words and sentence codes that links hold, the commonest last."""

import re
from collections import Counter
from random import Random

from pyapp.catalogue import SYSTEMS, load_everything
from pyapp.formats.data import bounded
from pyapp.formats.links import abridged, columns, reasons
from pyapp.session import Session
from pyapp.session.playback import play_back
from tests.library import fights
from tests.library.schema import every_phrase
from tests.transcripts import TRANSCRIPTS

MOST_BYTES = 16_000

# What stands between one value and the next: keys and brackets, with no name or number of any one fight.
_SCAFFOLD = re.compile(r'["\]}]*,?(?:[\[{]*"(?!\d)\w*":)+[\[{]*(?:"[=&|]?|true)?(?:\}+,)?')
_OWN_WORDS = re.compile(r'"(?:system|stage|side|choice|kind|step|how|edge|upkeep|task)":"[|a-z0-9 ]*')
_CODE = re.compile(r'\]*,?\[+"[a-z][a-z0-9-]*(?:/\w*)*",?')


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
        data = columns.fold(reasons.shorten(abridged.abridge(encounter)))
        found.update(bounded.dumps(pattern) + "," for pattern in data["patterns"])
        found.update(_CODE.findall(bounded.dumps(data["patterns"])))
        text = bounded.dumps(data)
        found.update(_SCAFFOLD.findall(text))
        found.update(re.sub(r"\|+", "|", words) for words in _OWN_WORDS.findall(text))
    conditions = sorted({word for rules in load_everything() for word in rules.conditions})
    phrases = [f'"id":"={columns.LETTERS[1:]}', "|" + "|".join(conditions)]
    # The codes that only the log uses get whatever room is left.
    for phrase in [*(phrase for phrase, _ in found.most_common()), *(f'"{code}' for code in sorted(every_phrase()))]:
        if not any(phrase in other for other in phrases) and len("".join([*phrases, phrase]).encode()) <= MOST_BYTES:
            phrases.append(phrase)
    return "\n".join(reversed(phrases)) + "\n"
