"""Several targets hold what they let in to these laws."""

from contextlib import suppress
from random import Random

from pyapp.catalogue import SYSTEMS
from pyapp.engine.commands import Command
from pyapp.engine.commands.refusals import Refusal
from pyapp.formats import saves
from pyapp.formats.links import gm_fragment, read_gm
from pyapp.session import Session
from pyapp.ui.intents.outcomes import Status
from pyapp.ui.views.player import player_screen
from tests.fuzz import seeds
from tests.fuzz.damage import one_of
from tests.library import fights
from tests.transcripts import TRANSCRIPTS
from tests.ui.tabs import Tab


def some_session(draw):
    return seeds.session_at(draw(one_of(seeds.encounters(draw(one_of(TRANSCRIPTS))))))


def assert_can_be_kept(session):
    assert Session.of(saves.read_file(saves.write_file(session.save))).encounter == session.encounter
    read_gm(gm_fragment(session.encounter))


def assert_plays_on(session):
    assert_can_be_kept(session)
    for _ in fights.at_random(fights.seeded(session, 0), Random(0), 3):
        fights.advance(session)
    fights.draw(session)
    assert_can_be_kept(session)


def assert_can_be_shown(view):
    for part in player_screen(view, None, narrow=False).values():
        "".join(map(str, part.values()) if isinstance(part, dict) else str(part)).encode()


def submit(tab, intent, form):
    """The page turns a fault into a banner."""
    status = tab.send(intent, form)
    assert not tab.text("banner")
    return status is Status.DONE


def fresh_tab(draw):
    tab = Tab(f"system {draw(one_of(SYSTEMS))}")
    fights.seeded(tab.platform, 0)
    return tab


def assert_can_be_used(session, user, action, *given):
    """An action is used or refused with a reason, and the fight can then be drawn and saved."""
    fights.play(session, "add Dummy side=party hp=40 ac=12")
    session.run("start")
    with suppress(Refusal):
        args = {"who": (user,), "action": (action.name,), "targets": ("Dummy",), **dict(given)}
        session.do(Command("use", args))
    fights.draw(session)
    assert_can_be_kept(session)
