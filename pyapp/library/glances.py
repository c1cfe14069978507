"""A glance is the little that is needed to sort and search an encounter. It costs a fraction of reading its head."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pyapp.engine.state import Stage
from pyapp.formats.data import bounded
from pyapp.formats.data.unreadable import Unreadable
from pyapp.library.deleted import DAY

USUAL_AMONG = 10
"""The usual system is the commonest among this many of the latest encounters."""


class Glance(NamedTuple):
    id: str
    saved: float = 0
    created: float = 0
    """Both times are in seconds since 1970."""
    stage: str = ""
    system: str = ""
    game: str = ""
    title: str = ""
    campaign: str = ""
    words: str = ""
    """A search looks in this text, which is in lower case."""
    has_foes: bool = False
    is_blank: bool = False


def glance_at(id_: str, head: Mapping[str, Any]) -> Glance:
    summary, saved = head["summary"], head["saved"] / 1000
    system, game, title, campaign = (str(summary.get(key, "")) for key in ("system", "game", "title", "campaign"))
    names, foes = summary.get("names", ()), summary.get("foes")
    return Glance(
        id_,
        saved,
        head.get("created", 0) / 1000 or saved,
        str(summary.get("stage", Stage.PREPARED)),
        system,
        game,
        title,
        campaign,
        " ".join([title, campaign, *names, *(foes or ())]).casefold(),
        bool(names if foes is None else foes),
        not (names or title),
    )


@lru_cache(4096)
def glance(id_: str, head: str) -> Glance:
    """Glance at a stored head. One that makes no sense is still listed, so that it can be saved as a file."""
    try:
        return glance_at(id_, bounded.loads(head, "save"))
    except (Unreadable, LookupError, TypeError, AttributeError, OverflowError):
        return Glance(id_)


def last_running(newest_first: Sequence[Glance]) -> Glance | None:
    return next((each for each in newest_first if each.stage == Stage.RUNNING), None)


def next_prepared(glances: Sequence[Glance]) -> Glance | None:
    """Pick the first that was made, of those that were prepared within a day of the latest."""
    prepared = [each for each in glances if each.stage == Stage.PREPARED and each.has_foes]
    latest = max((each.created for each in prepared), default=0)
    return min((each for each in prepared if each.created > latest - DAY), key=lambda each: each.created, default=None)


def usual(newest_first: Sequence[Glance]) -> Glance | None:
    """Pick the latest encounter that has the usual system and game."""
    latest = [each for each in newest_first[:USUAL_AMONG] if each.system]
    times = Counter((each.system, each.game) for each in latest)
    return max(latest, key=lambda each: times[each.system, each.game], default=None)


def matching(glances: Sequence[Glance], typed: str) -> Sequence[Glance]:
    """Keep those that have every typed word. A plural finds its singular."""
    for word in typed.casefold().split():
        stem = word.removesuffix("s") or word
        glances = [each for each in glances if stem in each.words]
    return glances
