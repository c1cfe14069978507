"""The public state is the fight as players know it. All that a phone is offered or told comes from here."""

from collections.abc import Hashable, Iterable
from functools import cache, cached_property

from pyapp.engine.commands import Card, Offer, ParseError, Refusal
from pyapp.engine.core import Ruleset, queries
from pyapp.engine.player_view.censor import UNSEEN, Censor, public_names
from pyapp.engine.player_view.results import PlayerResult
from pyapp.engine.player_view.view import in_view, last_public_moment, player_view, telling, without_secret_effects
from pyapp.engine.state import History, Side, Stage
from pyapp.engine.state.results import Result
from pyapp.engine.track import MarkStatus
from pyapp.formats.links.player import payload
from pyapp.live import allowed, calls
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
        self._whole, self.table = table, without_secret_effects(table)
        seen = in_view(table, hidden)
        self._names = public_names(seen)
        self.party = {self._names[each.id]: each for each in seen if each.side is Side.PARTY and not each.event}
        """This holds the party by the names that the players know."""
        # They are asked for again after every keystroke of the GM's.
        self.offers, self.moves = cache(self._offers), cache(self._moves)
        self._check, self.results = cache(self._oldest_check), cache(self._results)

    @cached_property
    def censor(self) -> Censor:
        return Censor(self.table.encounter, self._names)

    @cached_property
    def _cards(self) -> list[Card]:
        """Give the cards that are not checks. A phone is asked for one check at a time."""
        running = self.view.stage is Stage.RUNNING
        return [card for card in queries.cards(self.table) if not card.urgent] if running else []

    def _oldest_check(self, character: str) -> Card | None:
        who = self.party.get(character)
        return calls.oldest_check(self.table, self._whole, who) if who else None

    def _offers(self, character: str) -> tuple[Offer, ...]:
        who, check = self.party.get(character), self._check(character)
        cards = [check, *self._cards] if check else self._cards
        return allowed.offers_to(self.table, who, cards, self._names) if who else ()

    def _moves(self, character: str) -> tuple[PlayerOffer, ...]:
        check = self._check(character)
        return tuple(
            allowed.as_player_offer(offer, self.table, self.censor, answers=check is not None and offer in check.offers)
            for offer in self.offers(character)
        )

    def as_answers(self, offers: Iterable[Offer]) -> tuple[PlayerOffer, ...]:
        """Give the moves that answer a line of the GM's dice dialog."""
        return tuple(allowed.as_player_offer(each, self.table, self.censor, answers=True) for each in offers)

    def details(self, character: str) -> tuple[str, ...]:
        """Give the DC and the stakes of a character's open check."""
        check = self._check(character)
        return tuple(map(self.censor, check.lines)) if check else ()

    def describe_save(self, save: Result) -> str:
        """Give a save's DC and, if the players see who calls for it, what it is against."""
        by = self._names.get(save.by or 0)
        return f"DC {save.dc}, against {by}'s {self.censor(save.action)}." if by else f"DC {save.dc}."

    def _results(self, character: str) -> tuple[PlayerResult, ...]:
        who = self.party.get(character)
        return telling(self.history, self._whole, self._names, self.censor).latest(who.id) if who else ()

    def call(self, character: str) -> str:
        """Return what the table still waits for from a character's player."""
        if (check := self._check(character)) and check.offers[0].command.verb == "check":
            return check.title
        permissions = filter(None, (allowed.permission(self.table, offer) for offer in self.offers(character)))
        waiting = (each.call for each in permissions if not each.answered(self.table, self.party[character]))
        choosing = not self.view.acting and any(offer.command.verb == "pick" for offer in self.offers(character))
        return next(filter(None, waiting), "Who is next?" if choosing else "")

    def situation(self, character: str) -> Hashable:
        """Return what one prompt stands for. It outlasts what others do meanwhile, such as their declarations."""
        view = self.view
        turn = (mark.key for lane in view.lanes if lane.acting for mark in lane.marks if mark.status is MarkStatus.NOW)
        check = self.call(character), self.details(character)
        return character, view.stage, view.round, view.clock, view.acting, *turn, check, self.moves(character)

    def tell(self, refusal: Refusal) -> str:
        """Word a refusal. A parse error only quotes the player, and censoring it would confirm a guessed name."""
        reason = str(refusal)
        if isinstance(refusal, ParseError):
            return reason
        return self._if_public(reason) or NOT_NOW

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
