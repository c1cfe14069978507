"""The public state is the fight as players know it. All that a phone is offered or told comes from here."""

from collections.abc import Hashable
from functools import cache, cached_property

from pyapp.engine.commands import Card, Offer, ParseError, Refusal
from pyapp.engine.core import Ruleset, queries
from pyapp.engine.player_view.censor import UNSEEN, Censor, public_names
from pyapp.engine.player_view.view import in_view, last_public_moment, player_view, without_secret_effects
from pyapp.engine.state import History, Side, Stage
from pyapp.engine.track import MarkStatus
from pyapp.formats.links.player import payload
from pyapp.live import allowed
from pyapp.live.messages import PlayerOffer

NOT_NOW = "That cannot be done just now. Look at the track again, or ask the GM."
"""A late message and every refusal with a secret reason get this answer, so that the two look alike."""


class PublicState:
    def __init__(self, rules: Ruleset, history: History) -> None:
        self.history = history
        self.view = player_view(rules, history)
        self.payload = payload(self.view)
        table, hidden = last_public_moment(rules, history)
        self.is_present = table.encounter is history.present.encounter
        """This is False while the view is held, as it is during a hidden creature's turn."""
        effects = table.encounter.effects
        self._secrets = [effect.label.casefold() for effect in effects if effect.secret]
        self.table = without_secret_effects(table)
        seen = in_view(table, hidden)
        self._names = public_names(seen)
        self.party = {self._names[each.id]: each for each in seen if each.side is Side.PARTY and not each.event}
        """This holds the party by the names that the players know."""
        # They are asked for again after every keystroke of the GM's.
        self.offers, self.moves = cache(self._offers), cache(self._moves)

    @cached_property
    def _censor(self) -> Censor:
        return Censor(self.table.encounter, self._names)

    @cached_property
    def _cards(self) -> list[Card]:
        return list(queries.cards(self.table)) if self.view.stage is Stage.RUNNING else []

    def _offers(self, character: str) -> tuple[Offer, ...]:
        who = self.party.get(character)
        return allowed.offers_to(self.table, who, self._cards) if who else ()

    def _moves(self, character: str) -> tuple[PlayerOffer, ...]:
        return tuple(allowed.as_player_offer(offer, self.table, self._censor) for offer in self.offers(character))

    def call(self, character: str) -> str:
        """Return what the table still waits for from a character's player."""
        permissions = filter(None, (allowed.permission(self.table, offer) for offer in self.offers(character)))
        waiting = (each.call for each in permissions if not each.answered(self.table, self.party[character]))
        return next(filter(None, waiting), "")

    def situation(self, character: str) -> Hashable:
        """Return what one prompt stands for. It outlasts what others do meanwhile, such as their declarations."""
        view, who = self.view, self.party.get(character)
        turn = (mark.key for lane in view.lanes if lane.acting for mark in lane.marks if mark.status is MarkStatus.NOW)
        checks = (card.lines for card in self._cards if card.urgent and who and card.who == who.id)
        return character, view.stage, view.round, view.clock, view.acting, *turn, *checks, self.moves(character)

    def tell(self, refusal: Refusal) -> str:
        """Word a refusal. A parse error only quotes the player, and censoring it would confirm a guessed name."""
        reason = str(refusal)
        if isinstance(refusal, ParseError):
            return reason
        public = self._censor(reason)
        if public.count(UNSEEN) > reason.count(UNSEEN) or any(label in reason.casefold() for label in self._secrets):
            return NOT_NOW
        return public
