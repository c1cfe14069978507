"""The public state is the fight as players know it. All that a phone is offered or told comes from here."""

from collections.abc import Hashable, Iterable
from functools import cache, cached_property

from pyapp.engine.commands import Card, Offer, ParseError, Refusal
from pyapp.engine.core import Ruleset, queries
from pyapp.engine.player_view.censor import UNSEEN, Censor, public_names
from pyapp.engine.player_view.view import in_view, last_public_moment, player_view, without_secret_effects
from pyapp.engine.state import History, Side, Stage
from pyapp.engine.text import Argument, Sentence
from pyapp.engine.text.sums import CALLED, ROLLED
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
    def censor(self) -> Censor:
        return Censor(self.table.encounter, self._names)

    @cached_property
    def _cards(self) -> list[Card]:
        return list(queries.cards(self.table)) if self.view.stage is Stage.RUNNING else []

    def _offers(self, character: str) -> tuple[Offer, ...]:
        who = self.party.get(character)
        return allowed.offers_to(self.table, who, self._cards) if who else ()

    def _moves(self, character: str) -> tuple[PlayerOffer, ...]:
        return tuple(allowed.as_player_offer(offer, self.table, self.censor) for offer in self.offers(character))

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
        return self._if_public(reason) or NOT_NOW

    def result(self, character: str, log: Iterable[Sentence]) -> str:
        """Word how a character's own checks came out. A move may have made others roll as well."""
        own = (line for line in log if line.arguments[:1] == (self.party[character].name,))
        checks = (line.text for line in own if any(map(_is_a_check, line.arguments)))
        return " ".join(filter(None, map(self._if_public, checks)))

    def _if_public(self, text: str) -> str:
        """Return a text in the players' names, or nothing if it tells of a hidden creature or a secret effect."""
        public = self.censor(text)
        tells = public.count(UNSEEN) > text.count(UNSEEN) or any(label in text.casefold() for label in self._secrets)
        return "" if tells else public

    def name_now(self, character: str, before: "PublicState | None") -> str:
        """Return what a character is called now. `before` is the same encounter as it was last published, if it was."""
        was = before.party.get(character) if before else None
        renamed = (name for name, who in self.party.items() if was and who.id == was.id)
        spelled = (name for name in self.party if name.casefold() == character.casefold())
        return next(spelled, None) or next(renamed, character)


def _is_a_check(argument: Argument) -> bool:
    return isinstance(argument, Sentence) and argument.code in (ROLLED.code, CALLED.code)
