"""The six initiative feats (F20 to F27)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from attrs import evolve, field, frozen

from pyapp.engine.commands import Card, Choice, Number, NumberOr, Offer, Param, Refusal, command, permits, verb
from pyapp.engine.core import Stat, queries
from pyapp.engine.schedule.order import Turn
from pyapp.engine.state import IMPROVED_INITIATIVE, Creature, without
from pyapp.engine.state.statistics import initiative_level
from pyapp.engine.text import Phrase, Sentence, Term, listed
from pyapp.systems.fluid.state import FEAT_HINTS, FEAT_NAMES, Feat, Training, change_tempo, tempo_of
from pyapp.systems.turns import TurnFeature, Turns, actions

USES = Phrase("uses-feat", "{feat}: {who} {outcome}, and {by:+} on the count, to end on {count}.")
SPENDS = Phrase("spends-action", "spends the {action} action")
ATTACKS = Phrase("patient", "takes {bonus:+} on attacks")
LOWERS_AC = Phrase("rapid", "takes -{penalty} to AC")
DODGES = Phrase("timely", "takes a {bonus:+} dodge bonus to AC")

QUICK = {"swift": 1, "move": 2, "standard": 4}
TRADES = {Feat.PATIENT: "Off the count", Feat.RAPID: "Off AC", Feat.TIMELY: "Off the count"}
RULES = {Feat.ADAPTIVE: "F21", Feat.PATIENT: "F22", Feat.QUICK: "F23", Feat.RAPID: "F24", Feat.TIMELY: "F25"}

UsableFeat = Annotated[Feat, Choice((*TRADES, Feat.QUICK), FEAT_NAMES), "Feat"]
FeatAmount = Annotated[int | str, NumberOr(1, 99, tuple(QUICK)), "Amount", "For quick, the action to spend"]


@frozen
class Stance:
    """What feats give and cost until the creature's next turn begins (F27)."""

    attack: int = 0
    ac: int = 0
    dodge: int = 0


@frozen
class Stances:
    stances: Mapping[int, Stance] = field(factory=dict)


def innate_compress(creature: Creature) -> int:
    feats = creature.stats[Training].feats
    return min(len(feats), initiative_level(creature) // 4) if Feat.ADAPTIVE in feats else 0


def guard_action(table: Turns, turn: Turn, action: str) -> None:
    """Refuse a swift, move or standard action that Quick to React has used up."""
    creature, used = table.creature(turn.creature), tempo_of(table, turn.id).feats
    if action in used:
        raise Refusal(f"{creature} has already spent its {action} action in this turn.", "F23")
    if actions.is_limited(table, turn) and {"move", "standard"} <= {action, *used}:
        raise Refusal("A limited turn can spend its move or its standard action, not both.", "F23")


def _guard(table: Turns, which: Feat, action: str = "") -> tuple[Creature, Turn]:
    creature, turn = actions.own_turn(table)
    if which not in creature.stats[Training].feats:
        raise Refusal(f"{creature} does not have {FEAT_NAMES[which]}.", RULES[which])
    if which is Feat.QUICK:
        guard_action(table, turn, action)
    elif which in tempo_of(table, turn.id).feats:
        raise Refusal(f"{creature} has already used {FEAT_NAMES[which]} in this turn.", "F27")
    return creature, turn


@verb("feat")
def use_feat(table: Turns, which: UsableFeat, amount: FeatAmount) -> None:
    """The acting creature uses a feat. Its count changes when the turn ends."""
    if (which is Feat.QUICK) != isinstance(amount, str):
        takes = listed(QUICK, "or") if which is Feat.QUICK else "a number"
        raise Refusal(f"{FEAT_NAMES[which]} takes {takes}, not {amount}.", RULES[which])
    creature, turn = _guard(table, which, str(amount))
    if isinstance(amount, str):
        actions.spend(table, turn, FEAT_NAMES[which])
        change, outcome = QUICK[amount], SPENDS(amount)
    else:
        change, outcome = _trade(table, creature, which, amount)
    tempo = tempo_of(table, turn.id)
    used = amount if isinstance(amount, str) else which.value
    change_tempo(table, turn.id, feats=(*tempo.feats, used), change=tempo.change + change)
    table.say(USES(FEAT_NAMES[which], creature, outcome, change, turn.count + tempo.change + change, rule=RULES[which]))


def _trade(table: Turns, creature: Creature, which: Feat, amount: int) -> tuple[int, Sentence]:
    """Give up some of one thing for half as much of another."""
    if amount > (bab := creature.stats[Training].bab):
        raise Refusal(f"{creature} can give up at most its BAB, {bab}, not {amount}.", RULES[which])
    stances = table.state(Stances).stances
    stance, half = stances.get(creature.id, Stance()), amount // 2
    stance, change, outcome = {
        Feat.PATIENT: (evolve(stance, attack=stance.attack + half), -amount, ATTACKS(half)),
        Feat.RAPID: (evolve(stance, ac=stance.ac - amount), half, LOWERS_AC(amount)),
        Feat.TIMELY: (evolve(stance, dodge=stance.dodge + half), -amount, DODGES(half)),
    }[which]
    table.change_state(Stances, stances={**stances, creature.id: stance})
    return change, outcome


def _offers(table: Turns, creature: Creature) -> Iterator[Offer]:
    bab = creature.stats[Training].bab
    for which, cost in TRADES.items():
        if permits(_guard, table, which):
            amount = Param("amount", Number(1, bab), cost, f"{FEAT_HINTS[which]}. At most {bab}", required=True)
            yield Offer(f"{FEAT_NAMES[which]}…", command("feat", which=which), (amount,))
    left = {each: f"{each}, for +{gain}" for each, gain in QUICK.items() if permits(_guard, table, Feat.QUICK, each)}
    if left:
        action = Param("amount", Choice(tuple(left), left), "Action to spend", FEAT_HINTS[Feat.QUICK], required=True)
        yield Offer("Quick to React…", command("feat", which=Feat.QUICK, amount=next(iter(left))), (action,))


class Feats(TurnFeature):
    """A creature can have initiative feats, most of which trade its count against attacks, AC or actions."""

    verbs = (use_feat,)
    fields = (Training,)
    state = Stances
    facts = {"attack": lambda table, who: sum(term.value for term in Feats().terms(table, who, Stat.MELEE_ATTACK))}

    def admit(self, table: Turns, creature: Creature) -> None:
        training = creature.stats[Training]
        for feat in training.feats:
            missing = []
            if feat is Feat.ADAPTIVE and len(training.feats) < 3:
                missing.append("two other initiative feats")
            if feat in (Feat.QUICK, *TRADES) and Feat.IMPROVED not in training.feats:
                missing.append("Improved Initiative (improved)")
            if feat in TRADES and training.bab < 2:
                missing.append("BAB +2")
            if missing:
                raise Refusal(f"{FEAT_NAMES[feat]} needs {listed(missing)}.", RULES[feat])

    def on_turn_began(self, table: Turns, creature: Creature) -> None:
        table.change_state(Stances, stances=without(table.state(Stances).stances, creature.id))

    def guard_ready(self, table: Turns, turn: Turn) -> None:
        guard_action(table, turn, "standard")

    def terms(self, table: Turns, creature: Creature, stat: Stat) -> Sequence[Term]:
        if stat is Stat.INITIATIVE and Feat.IMPROVED in creature.stats[Training].feats:
            return [Term(IMPROVED_INITIATIVE, FEAT_NAMES[Feat.IMPROVED])]
        stance = table.state(Stances).stances.get(creature.id)
        if stance and stat in Stat.AC:
            dodge = 0 if queries.denied_dodge(table, creature) else stance.dodge
            return [Term(stance.ac, FEAT_NAMES[Feat.RAPID]), Term(dodge, FEAT_NAMES[Feat.TIMELY])]
        return [Term(stance.attack, FEAT_NAMES[Feat.PATIENT])] if stance and stat in Stat.ATTACK else ()

    def badges(self, table: Turns) -> Iterator[tuple[int, str]]:
        stances = table.state(Stances).stances
        yield from ((who, f"attacks +{stance.attack}") for who, stance in stances.items() if stance.attack)
        yield from ((who.id, f"innate compress {by}") for who in table.everyone if (by := innate_compress(who)))

    def turn_card(self, table: Turns, creature: Creature, card: Card) -> Card:
        return card.offering(*_offers(table, creature))
