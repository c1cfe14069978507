"""These intents give a creature a spell, and choose the level at which it is cast. Books are asked here."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from pyapp.catalogue import game_of
from pyapp.engine.combat.spells import slots, worked_out
from pyapp.engine.commands import Command, Missing, Number, Refusal
from pyapp.engine.core import Table
from pyapp.engine.rules import counters
from pyapp.engine.state import Creature
from pyapp.engine.state.actions import Action, Casting
from pyapp.engine.state.spells import Spell
from pyapp.loading import DownloadFailed
from pyapp.ui.aiming import aim_for
from pyapp.ui.context import Context
from pyapp.ui.intents.outcomes import Update
from pyapp.ui.spellbooks import find_spell, spellbooks
from pyapp.ui.state import Answer, PageState, Request
from pyapp.ui.views.spells import CASTER_FIELDS, found_spells

MOST_FOUND = 6


def looking_up(context: Context, table: Table, creatures: Iterable[Creature]) -> Command | None:
    """Make the command that works out those of some creatures' spells that a book has. Offline, they wait (M1)."""
    found: dict[int, list[Action]] = {}
    with suppress(DownloadFailed):
        for who, action in ((each, action) for each in creatures for action in each.actions):
            if (casting := action.spell) and not casting.known:
                game = casting.game_in(game_of(table.encounter))
                if known := find_spell(context, game, casting.name):
                    found.setdefault(who.id, []).append(worked_out(action, known[0], game))
    return Command("learn_spells", data=found) if found else None


def slot(state: PageState, context: Context, request: Request, level: int) -> PageState:
    """Choose the level of the spell that is waiting for its targets."""
    if state.aim is None:
        raise Refusal("No spell is waiting to be cast.")
    return evolve(state, aim=evolve(state.aim, level=level), answer=Answer())


def cast(state: PageState, context: Context, request: Request, who: int) -> PageState | Update:
    """Search the game's books. A spell that is chosen joins the creature's actions, and waits for its targets (M6)."""
    typed, game, table = request.text("search")[:100], game_of(state.encounter), state.table()
    books = spellbooks(context, game)
    found = [spell for book in books for spell in book.search(request.text("spell") or typed, MOST_FOUND)][:MOST_FOUND]
    if request.preview:
        return Update(state, reply=typed.strip() and found_spells(found))
    if not found:
        raise Refusal("No spell has that name.") if typed.strip() else Missing("The spell's name is missing.")
    caster = table.creature(who)
    action = _action(caster, found[0], _caster(request, table, found[0], game))
    session = context.session(state)
    session.do(Command("learn_spells", data={who: [action]}), f"give {caster} {action}")
    state = state.with_save(session.save)
    return evolve(state, sheet=None, answer=Answer(), aim=aim_for((who,), state.table().creature(who), action))


def _caster(request: Request, table: Table, spell: Spell, game: str) -> Casting:
    """Read the caster's numbers. The DC and the attack bonus each give the other, and with the level the modifier."""
    dc, attack, level = (
        Number(least, most).read((request.text(key),), label, table) if request.text(key).strip() else None
        for key, (label, least, most) in CASTER_FIELDS.items()
    )
    gap = 10 if game == "pf2" else 8
    dc = attack + gap if dc is None and attack is not None else dc
    if dc is None and (spell.save or spell.attack or spell.adds_modifier):
        raise Refusal(f"{spell.name} needs the caster's spell save DC.", "M6")
    if level is None and (spell.adds_modifier or (spell.upcast and not spell.level)):
        raise Refusal(f"{spell.name} needs the caster's level.", "M6")
    attack = dc - gap if attack is None and dc is not None else attack
    proficiency = 2 + ((level or 1) - 1) // 4
    # Pathfinder 2 heightens a cantrip to half the caster's level, rounded up.
    rank = ((level or 1) + 1) // 2 if game == "pf2" and not spell.level else 0
    modifier = 0 if dc is None or game == "pf2" else dc - gap - proficiency
    return Casting(spell.name, game, rank, dc, attack, modifier, level or 0)


def _action(who: Creature, spell: Spell, casting: Casting) -> Action:
    """Make a spell's action. It spends the lowest slot that will do, if the creature counts any."""
    name = " ".join(spell.name.replace(",", " ").split())[:90]
    same = next((each for each in who.actions if each.name.casefold() == name.casefold()), None)
    if same and not same.spell:
        raise Refusal(f"{who} has an action called {same} already.", "M6")
    counted = (each for each in range(spell.level, 11) if spell.level and counters.left(who, slots(each)) is not None)
    level = None if same and (same.uses or same.spends) else next(counted, None)
    action = Action(same.name if same else name, spends=f"{slots(level)}:1" if level else "")
    if same and not level:
        action = evolve(action, uses=same.uses, recharge=same.recharge, spends=same.spends)
    return worked_out(evolve(action, spell=evolve(casting, level=level or casting.level)), spell, casting.game)
