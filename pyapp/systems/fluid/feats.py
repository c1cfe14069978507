"""The six initiative feats (F20 to F27)."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from pyapp.engine.commands.command import command
from pyapp.engine.commands.kinds import Choice, Number, NumberOr
from pyapp.engine.commands.offers import Offer
from pyapp.engine.commands.refusals import Refusal, permits
from pyapp.engine.commands.verbs import Param, verb
from pyapp.engine.schedule.order import Place
from pyapp.engine.text.prose import listed
from pyapp.systems.fluid.state import FEAT_NAMES, Combatant, Feat, Fluid, FluidStats, Stance, Tempo
from pyapp.systems.turns import actions

QUICK = {"swift": 1, "move": 2, "standard": 4}
TRADES = {Feat.PATIENT: "Off the count", Feat.RAPID: "Off AC", Feat.TIMELY: "Off the count"}
RULES = {Feat.ADAPTIVE: "F21", Feat.PATIENT: "F22", Feat.QUICK: "F23", Feat.RAPID: "F24", Feat.TIMELY: "F25"}


def guard_prerequisites(creature: Combatant) -> None:
    stats = creature.stats
    for feat in stats.feats:
        missing = []
        if feat is Feat.ADAPTIVE and len(stats.feats) < 3:
            missing.append("two other initiative feats")
        if feat in (Feat.QUICK, *TRADES) and Feat.IMPROVED not in stats.feats:
            missing.append("Improved Initiative (improved)")
        if feat in TRADES and stats.bab < 2:
            missing.append("BAB +2")
        if missing:
            raise Refusal(f"{FEAT_NAMES[feat]} needs {listed(missing)}.", RULES[feat])


def innate_compress(stats: FluidStats) -> int:
    return min(len(stats.feats), stats.level // 4) if Feat.ADAPTIVE in stats.feats else 0


def spent(table: Fluid, turn: Place) -> tuple[str, ...]:
    return table.fight.tempo.get(turn.id, Tempo()).feats


def guard_action(table: Fluid, turn: Place, action: str) -> None:
    """Refuse a swift, move or standard action that Quick to React has used up."""
    creature, used = table.creature(turn.creature or 0), spent(table, turn)
    if action in used:
        raise Refusal(f"{creature} has already spent its {action} action in this turn.", "F23")
    if actions.is_limited(table, turn) and {"move", "standard"} <= {action, *used}:
        raise Refusal("A limited turn can spend its move or its standard action, not both.", "F23")


def _guard(table: Fluid, which: Feat, action: str = "") -> tuple[Combatant, Place]:
    _, turn = actions.own_turn(table)
    creature = table.creature(turn.creature or 0)
    if which not in creature.stats.feats:
        raise Refusal(f"{creature} does not have {FEAT_NAMES[which]}.", RULES[which])
    if which is Feat.QUICK:
        guard_action(table, turn, action)
    elif which in spent(table, turn):
        raise Refusal(f"{creature} has already used {FEAT_NAMES[which]} in this turn.", "F27")
    return creature, turn


@verb("feat")
def use_feat(
    table: Fluid,
    which: Annotated[Feat, Choice((*TRADES, Feat.QUICK), FEAT_NAMES), "Feat"],
    amount: Annotated[int | str, NumberOr(1, 99, tuple(QUICK)), "Amount", "For quick, the action to spend"],
) -> None:
    """The acting creature uses a feat. Its count changes when the turn ends."""
    if (which is Feat.QUICK) != isinstance(amount, str):
        takes = listed(QUICK, "or") if which is Feat.QUICK else "a number"
        raise Refusal(f"{FEAT_NAMES[which]} takes {takes}, not {amount}.", RULES[which])
    creature, turn = _guard(table, which, str(amount))
    if isinstance(amount, str):
        actions.spend(table, turn, FEAT_NAMES[which])
        change, outcome = QUICK[amount], f"spends the {amount} action"
    else:
        change, outcome = _trade(table, creature, which, amount)
    tempo = table.fight.tempo.get(turn.id, Tempo())
    used = amount if isinstance(amount, str) else which.value
    tempo = evolve(tempo, feats=(*tempo.feats, used), change=tempo.change + change)
    table.change_fight(tempo={**table.fight.tempo, turn.id: tempo})
    ending = f"{change:+} on the count, to end on {turn.count + tempo.change}"
    table.say(f"{FEAT_NAMES[which]}: {creature} {outcome}, and {ending}.", RULES[which])


def _trade(table: Fluid, creature: Combatant, which: Feat, amount: int) -> tuple[int, str]:
    """Give up some of one thing for half as much of another."""
    if amount > creature.stats.bab:
        raise Refusal(f"{creature} can give up at most its BAB, {creature.stats.bab}, not {amount}.", RULES[which])
    stance, half = table.fight.stances.get(creature.id, Stance()), amount // 2
    stance, change, outcome = {
        Feat.PATIENT: (evolve(stance, attack=stance.attack + half), -amount, f"takes +{half} on attacks"),
        Feat.RAPID: (evolve(stance, ac=stance.ac - amount), half, f"takes -{amount} to AC"),
        Feat.TIMELY: (evolve(stance, dodge=stance.dodge + half), -amount, f"takes a +{half} dodge bonus to AC"),
    }[which]
    table.change_fight(stances={**table.fight.stances, creature.id: stance})
    return change, outcome


def offers(table: Fluid, creature: Combatant) -> Iterator[Offer]:
    for which, cost in TRADES.items():
        if which in creature.stats.feats and permits(_guard, table, which):
            amount = Param(
                "amount", Number(1, creature.stats.bab), cost, f"At most {creature.stats.bab}", required=True
            )
            yield Offer(f"{FEAT_NAMES[which]}…", command("feat", which=which), (amount,))
    if Feat.QUICK in creature.stats.feats:
        left = {action: f"{action}, for +{gain}" for action, gain in QUICK.items()}
        left = {action: caption for action, caption in left.items() if permits(_guard, table, Feat.QUICK, action)}
        if left:
            action = Param("amount", Choice(tuple(left), left), "Action to spend", required=True)
            yield Offer("Quick to React…", command("feat", which=Feat.QUICK, amount=next(iter(left))), (action,))
