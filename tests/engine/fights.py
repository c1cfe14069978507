"""A fight in a line, and what the page would show of it."""

from attrs import asdict

from pyapp.engine.core import queries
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
    return [str(line) for line in session.history.present.log]


def cards(session):
    return {card.title: card for card in queries.cards(session.table())}


def labels(offers):
    return [offer.label for offer in offers]


def lanes(session):
    return {str(lane.owner): lane for lane in session.rules.scheduler.lanes(session.table())}


def badges(session, name):
    table = session.table()
    return tuple(queries.badges(table).get(table.named(name).id, ()))


def fields(session, name):
    """Give a creature's fields by their Python names, whichever feature declares them."""
    stats = session.table().named(name).stats
    return {key: value for record in session.rules.field_records for key, value in asdict(stats[record]).items()}


def marks(session, name):
    return [(mark.when, mark.status, mark.caption) for mark in lanes(session)[name].marks]


def sheet(session, name):
    """The buttons of a creature's sheet."""
    return {offer.label: offer for offer in queries.offers(session.table(), lanes(session)[name].owner)}


def ways_to_move(session, name, index=0):
    """The buttons of one of its marks."""
    lane = lanes(session)[name]
    return {
        offer.label: offer
        for offer in session.rules.scheduler.overrides(session.table(), lane.owner, lane.marks[index])
    }


def axis(session):
    return session.rules.scheduler.axis(session.table(), list(lanes(session).values()))


def pressed(session, offer):
    session.do(offer.command)
    return session
