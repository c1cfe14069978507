"""Everything that the GM's page shows is one frozen value."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import Factory, evolve, frozen

from pyapp.catalogue import rules_of
from pyapp.engine.commands import Command, Refusal, Words
from pyapp.engine.core import Ruleset, Table
from pyapp.engine.state import Creature, Encounter, Rolled, Side
from pyapp.engine.state.actions import Action
from pyapp.engine.state.results import Result
from pyapp.engine.text import Sentence
from pyapp.formats.notation.completion import Completion
from pyapp.formats.saves import Save
from pyapp.library.carrying_over import MemberChange
from pyapp.library.encounters import new_id
from pyapp.session import new_history
from pyapp.ui.aiming import Aim
from pyapp.ui.import_review import Corrections, ImportReview

if TYPE_CHECKING:
    from pyapp.formats.importers.collecting import Gathering

FIRST_ROLLS = ("Initiative", "Starting roll")
"""A creature's `init` stands in for a roll with one of these purposes."""


@frozen
class Request:
    """A request names an intent. `given` is what its button or form was drawn with, and `form` is what was typed."""

    intent: str
    given: Mapping[str, Any] = Factory(dict)
    form: Mapping[str, Words] | None = None
    preview: bool = False
    """The form is still being filled in, so the encounter may not change."""

    @property
    def values(self) -> Mapping[str, Words]:
        return self.form or {}

    def text(self, key: str) -> str:
        return "".join(self.values.get(key, ()))


@frozen
class OpenFight:
    """An open fight is an encounter with its history and its dice, under its id in the library."""

    save: Save
    id: str = Factory(new_id)


@frozen
class Panel:
    """A panel is an open sheet or dialog. It names a function in `panels.py`, and holds its arguments as JSON data."""

    name: str
    given: Mapping[str, Any] = Factory(dict)


@frozen
class Banner:
    """A banner is a message across the top of the page. Its button, if it has one, sends `action`."""

    text: str
    button: str = ""
    action: Request | None = None


@frozen
class Answer:
    """An answer is shown beside the command bar. `instead` is a labelled command that would be accepted."""

    text: str = ""
    refused: bool = False
    instead: tuple[str, Command] | None = None
    said: tuple[Sentence, ...] = ()
    """A typed command changed nothing, and so made no step of the log, but it said this."""
    cites: bool = False
    """Its lines are sentences that end with their rules, and not names or notes."""


@frozen
class DiceCall:
    """A dice call is a request that waits for the dice that players roll themselves (G2)."""

    request: Request
    called: Mapping[str, int] = Factory(dict)
    rolled: tuple[Rolled, ...] = ()
    """The page has made these rolls so far, and they stand."""
    settled: tuple[str, ...] = ()
    """The rolls with these keys have been asked about already."""
    asked: tuple[Rolled, ...] = ()
    others: tuple[Rolled, ...] = ()
    """The page makes these rolls for the same purpose, unless the GM types them too."""
    names: Mapping[str, str] = Factory(dict)
    """This names the roller by the roll's key, since the request may be the one that adds the creature."""
    page_rolls_the_rest: bool = False
    saves: Mapping[str, Result] = Factory(dict)
    """These of the asked rolls are saves, which players' phones are asked for too. The degrees mean nothing yet."""
    answers: Mapping[str, int | None] = Factory(dict)
    """Phones have sent these totals for saves. None leaves the roll to the page."""

    def sent(self, table: Table) -> dict[str, int | None]:
        """Give all that phones have sent since the call was made, by the roll's key."""
        return {**self.initiative_sent(table), **self.answers}

    def initiative_sent(self, table: Table) -> dict[str, int]:
        """Give the initiative that has been set since the call was made, as from a phone, by the roll's key."""
        first = (each for each in self.rolled if each.roll.purpose in FIRST_ROLLS and not each.roll.slot)
        rollers = {each.key: table.find(each.roll.who) for each in first}
        return {key: who.init for key, who in rollers.items() if who and who.init is not None and not table.started}


@frozen
class Guided:
    """A guided fight is at this step of its system's script. `fight` is its id."""

    fight: str
    system: str
    step: int = 0


@frozen(eq=False)
class PageState:
    """Each intent makes a new page state from the one before."""

    fight: OpenFight
    stored: Save
    """The fight stood like this when it was opened or last saved."""
    settings: Mapping[str, str]
    at_home: bool = True
    earlier: tuple[OpenFight, ...] = ()
    later: tuple[OpenFight, ...] = ()
    """Undo and redo lead to these fights once the open one has no step left. The nearest is last."""
    unsaved: Mapping[str, Save] = Factory(dict)
    """Storage has not taken these fights yet. They are kept by id for as long as the page is open."""
    owed_to_parties: tuple[MemberChange, ...] = ()
    """Storage has not taken these changes to parties yet. The oldest is first."""
    save_error: str = ""
    sheet: Panel | None = None
    dialog: Panel | None = None
    aim: Aim | None = None
    dice_call: DiceCall | None = None
    review: ImportReview | None = None
    gathering: "Gathering | None" = None
    """This collection is being imported. It alone changes in place, since it is too large to copy."""
    corrections: Corrections = Factory(Corrections)
    drafts: Mapping[str, Mapping[str, Words]] = Factory(dict)
    """This holds what has been typed and not yet sent, by the form's id and the field's name."""
    typed_at: float | None = None
    """The drafts last changed at this time, by `time.monotonic`."""
    banner: Banner | None = None
    answer: Answer = Answer()
    completion: Completion = Factory(Completion)
    preview: Encounter | None = None
    """The encounter would be this if the open form were confirmed."""
    guided: Guided | None = None
    browsing: Mapping[str, str] = Factory(dict)
    """The first screen's lists are narrowed by these: its searches, its campaign, and how many are shown."""
    every_card: bool = False
    unfolded: frozenset[str] = frozenset()
    """These folds of the list are open."""
    search: Mapping[str, str] = Factory(dict)
    """This holds the builder's search on the set-up screen, by the names of its fields."""
    adds_hidden: bool = False
    """Whatever is added is hidden from the players."""
    player_ended_turn: float | None = None
    """A player's move last ended a turn at this time, by `time.monotonic`."""

    @property
    def encounter(self) -> Encounter:
        return self.fight.save.history.present.encounter

    @property
    def rules(self) -> Ruleset:
        return rules_of(self.encounter)

    @property
    def shown_id(self) -> str:
        """Return the id of the encounter on screen, which is empty on the first screen."""
        return "" if self.at_home else self.fight.id

    @property
    def open_guide(self) -> Guided | None:
        """Return the guided fight, while that is the one on screen."""
        return self.guided if self.guided and self.guided.fight == self.shown_id else None

    @property
    def needs_saving(self) -> bool:
        save, stored = self.fight.save, self.stored
        return self.fight.id in self.unsaved or save.history is not stored.history or save.queue != stored.queue

    @property
    def aimed_action(self) -> Action | None:
        """Return the action that waits for targets, unless it has gone, or the blow that was being moved has."""
        if self.aim is None or (self.aim.moves and not self.aim.line_in(self.fight.save.history)):
            return None
        return self.aim.action_in(self.table())

    def table(self) -> Table:
        return Table(self.rules, self.encounter)

    def asks_for_rolls_of(self, creature: Creature) -> bool:
        """Tell whether the page asks for what a creature has rolled at the table (G2)."""
        whose = self.settings["rolls"]
        return whose == "all" or (whose == "party" and creature.side is Side.PARTY)

    def with_save(self, save: Save) -> "PageState":
        return evolve(self, fight=evolve(self.fight, save=save))

    def with_dialog(self, name: str, /, **given: Any) -> "PageState":
        return evolve(self.without_dialog(), dialog=Panel(name, given))

    def without_dialog(self) -> "PageState":
        return evolve(self, dialog=None, dice_call=None, review=None, gathering=None)

    def with_sheet(self, name: str, /, **given: Any) -> "PageState":
        return evolve(self.without_dialog(), sheet=Panel(name, given))

    def without_panels(self) -> "PageState":
        return evolve(self.without_dialog(), sheet=None, aim=None)

    def refusing(self, refusal: Refusal) -> "PageState":
        """Show a refusal beside the command bar, and close the dialog that would cover it."""
        return evolve(self.without_dialog(), answer=Answer(f"refused: {refusal}", True, refusal.instead))

    def showing(self, fight: OpenFight, *, is_stored: bool) -> "PageState":
        """Put a fight on screen, and close whatever belonged to the one before."""
        unsaved = self.unsaved if is_stored else {**self.unsaved, fight.id: fight.save}
        state = evolve(self.without_panels(), fight=fight, stored=fight.save, unsaved=unsaved, earlier=(), later=())
        return evolve(
            state,
            at_home=False,
            banner=None,
            answer=Answer(),
            search=self.search if fight.id == self.fight.id else {},
            adds_hidden=self.adds_hidden and fight.id == self.fight.id,
        )

    def cleared(self) -> "PageState":
        """Show the first screen, with a blank encounter behind it for whatever is typed or dropped there."""
        return evolve(self.showing(OpenFight(Save(new_history(self.rules))), is_stored=True), at_home=True)

    def leaving_home(self) -> "PageState":
        return evolve(self, at_home=False, banner=None) if self.at_home else self
