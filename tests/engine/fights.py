"""A fight in a line, and what the page would show of it."""

from pyapp.session import Session
from tests.strategies import seeded


def played(script, session=None) -> Session:
    """Commands parted by semicolons. A refusal among them is raised."""
    session = session or seeded()
    for line in script.split(";"):
        session.do(session.parse(line))
    return session


def said(session):
    """The log of the last command."""
    return [str(event) for event in session.history.present.events]


def cards(session):
    return {card.title: card for card in session.system.cards(session.table())}


def labels(offers):
    return [offer.label for offer in offers]


def lanes(session):
    return {str(lane.owner): lane for lane in session.system.lanes(session.table())}


def marks(session, name):
    return [(mark.when, mark.tense, mark.caption) for mark in lanes(session)[name].marks]


def sheet(session, name):
    """The buttons of a creature's sheet."""
    return {offer.label: offer for offer in session.system.offers(session.table(), lanes(session)[name].owner)}


def ways_to_move(session, name, index=0):
    """The buttons of one of its marks."""
    lane = lanes(session)[name]
    return {offer.label: offer for offer in session.system.overrides(session.table(), lane.owner, lane.marks[index])}


def axis(session):
    return session.system.axis(session.table(), list(lanes(session).values()))


def pressed(session, offer):
    session.do(offer.command)
    return session
