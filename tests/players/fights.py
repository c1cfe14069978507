"""Fights for the tests of what leaves the GM's screen."""

from random import Random

from pyapp.catalogue import ruleset
from pyapp.engine.player_view.view import player_view
from pyapp.formats.links.player import payload
from pyapp.session import Session


def play(session, script):
    """A refused line fails the test."""
    for line in filter(None, map(str.strip, script.split("\n"))):
        session.do(session.parse(line))
    return session


def fight(system, script):
    dice = Random(0)
    return play(Session(chance=lambda sides: dice.randint(1, sides)), f"system {system}\n{script}")


def view(session):
    return player_view(session.rules, session.history)


def sent(session):
    return payload(view(session))


def lane(session, name):
    return next(each for each in view(session).lanes if each.name == name)


def lined_up(system, *creatures):
    """A running fight in which they act one by one, in this order. Each is a name and any fields, as typed."""
    scheduler = ruleset(system).scheduler
    places = "init={falling}" if scheduler.unit == "count" else "init={rising}"
    places = places if scheduler.takes_called_initiative else "fixed={rising}"
    added = (f"add {each} {places.format(rising=n, falling=20 - n)}" for n, each in enumerate(creatures, 1))
    session = fight(system, "\n".join([*added, "start"]))
    return play(session, "next") if session.rules.scheduler.now(session.table()).between_rounds else session
