"""One action at its targets: an attack, a save, or something that simply happens (A3, A4, A8)."""

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from pyapp.engine.combat.defences import Damage, added, deal
from pyapp.engine.combat.hits import Hits
from pyapp.engine.combat.rolls import D20, RULED, Test, roll_d20
from pyapp.engine.combat.saves import after_save, make_save, save_test
from pyapp.engine.commands import Amount, read_amount
from pyapp.engine.core import Lean, Leaning, Stat, Table, queries
from pyapp.engine.rules import effects
from pyapp.engine.rules.health import heal
from pyapp.engine.rules.targets import Name
from pyapp.engine.state import Creature, Effect
from pyapp.engine.state.actions import Action
from pyapp.engine.state.encounter import Edge
from pyapp.engine.state.results import Degree, Result, ResultKind, Ruling
from pyapp.engine.text import Phrase, Term

ATTACKS = Phrase(
    "attack", "{who}'s {action} {degree:misses|misses|hits|critically hits} {target}: {roll}[, against AC {ac}].", "A3"
)
UNKNOWN_AC = Phrase(
    "attack-unknown", "{who}'s {action} at {target}: {roll}. Its AC is unknown, so say hit or miss.", "A3"
)
CONFIRMS = Phrase("confirmation", "{roll}, then {again} to confirm")
ADDS = Phrase("damage-adds", "{action}: {by:+} to its damage, from {causes}.")
FROM_ACTION = Phrase("from-action", "from {action}")

_ATTACK_RULINGS = (Ruling.HIT, Ruling.MISS, Ruling.CRIT)


@frozen
class Use:
    """One creature's use of one action that is not a multiattack."""

    table: Table
    who: Creature
    action: Action
    slot: str
    leanings: Sequence[Leaning]
    attack_words: Mapping[int, Ruling]
    save_words: Mapping[int, Ruling]
    aim: str = ""
    """The GM can move the blow by this slot, if it has one target."""

    def at(self, targets: Sequence[Creature]) -> None:
        if self.action.hit is not None:
            for target in targets:
                self._attack(self.table.creature(target.id))
            return
        damage = self._rolled(self.action.damage, "damage")
        healing = self.table.total(read_amount(self.action.heal), self.action.name) if self.action.heal else None
        for target in targets:
            if self.action.save and not target.dead:
                self._save(target, {}, damage, critical=False)
            else:
                self._land(target, damage, critical=False, affected=True)
            if healing is not None:
                heal(self.table, target, max(healing, 0), FROM_ACTION(self.action))

    def _slot_at(self, target: Creature) -> str:
        # A blow that is moved to another target keeps its faces.
        return self.slot if self.aim else f"{self.slot} {target.id}"

    def _attack(self, target: Creature) -> None:
        table, action = self.table, self.action
        slot = table.rule_on(f"attack {self._slot_at(target)}", self.attack_words.get(target.id))
        degree, result = self._to_hit(target, slot)
        place, logged = len(table.results), len(table.log)
        if degree and degree.succeeds:
            critical = degree is Degree.CRITICAL_SUCCESS
            damage = self._hit_damage(target, critical)
            if action.save and not target.dead:
                logged_damage = tuple(table.log[logged:])
                taken = self._save(target, damage, self._rolled(action.rider, f"rider {target.id}"), critical=critical)
                result = evolve(result, damage=taken, details=logged_damage)
            else:
                damage = added(damage.items(), self._rolled(action.rider, f"rider {target.id}").items())
                taken = self._land(target, damage, critical=critical, affected=True)
                result = evolve(result, damage=taken, details=tuple(table.log[logged:]))
            if action.heal:
                heal(table, target, max(table.total(read_amount(action.heal), action.name), 0), FROM_ACTION(action))
        table.results.insert(place, result)

    def _to_hit(self, target: Creature, slot: str) -> tuple[Degree | None, Result]:
        table, who, action, hits = self.table, self.who, self.action, self.table.rules.feature(Hits)
        defence, stat = (Stat.RANGED_AC, Stat.RANGED_ATTACK) if action.ranged else (Stat.MELEE_AC, Stat.MELEE_ATTACK)
        ac, exposed = queries.armor_class(table, target, defence), queries.leanings(table, target, defence)
        terms = [Term(action.hit or 0, ""), *hits.begin_attack(table, who, action)]
        test = Test(f"{action} attack", slot, None, stat, terms, [*self.leanings, *exposed])
        roll, confirmations = roll_d20(table, who, test), list[D20]()

        def roll_again() -> D20:
            confirmations.append(roll_d20(table, who, evolve(test, purpose=f"{action} confirmation")))
            return confirmations[0]

        degree, shown = None, roll.shown
        if (ruling := table.rulings.get(slot)) in _ATTACK_RULINGS:
            degree, shown = Ruling(ruling).degree, RULED(shown)
        elif ac is not None:
            degree = hits.grade_attack(roll.total, roll.face, ac)
            helpless = any(each.lean is Lean.CRITICAL for each in exposed)
            if degree is Degree.SUCCESS and (helpless or hits.confirm(action, roll, ac, roll_again)):
                degree = Degree.CRITICAL_SUCCESS
            shown = CONFIRMS(shown, confirmations[0].shown) if confirmations else shown
        said = (
            ATTACKS(who, action, degree.rank, target, shown, ac) if degree else UNKNOWN_AC(who, action, target, shown)
        )
        result = Result(slot, ResultKind.ATTACK, target.id, table.say(said), degree, _ATTACK_RULINGS)
        return degree, evolve(result, by=who.id, action=action.name, aim=self.aim)

    def _hit_damage(self, target: Creature, critical: bool) -> Damage:
        table, action, parts = self.table, self.action, []
        terms = queries.terms(table, self.who, Stat.RANGED_DAMAGE if action.ranged else Stat.MELEE_DAMAGE)
        if (bonus := sum(term.value for term in terms)) and action.damage:
            table.say(ADDS(action, bonus, (term.name for term in terms)))
        for index, (dice, _, type_) in enumerate(part.partition(":") for part in action.damage):

            def roll(amount: Amount, index: int = index) -> int:
                slot = f"{self._slot_at(target)} part {index}"
                return table.total(amount, action.name, slot=slot) + (0 if index else bonus)

            points = table.rules.feature(Hits).damage(action, read_amount(dice), roll, not index, critical)
            parts.append((type_, max(points, 0)))
        return added(parts)

    def _rolled(self, parts: Sequence[str], what: str) -> Damage:
        def roll(index: int, dice: str) -> int:
            return max(self.table.total(read_amount(dice), self.action.name, slot=f"{self.slot} {what} {index}"), 0)

        split = (part.partition(":") for part in parts)
        return added((type_, roll(index, dice)) for index, (dice, _, type_) in enumerate(split))

    def _save(self, target: Creature, certain: Damage, at_stake: Damage, *, critical: bool) -> int | None:
        """Let a target save against the effect and some of the damage. All that it takes is one wound."""
        table, action = self.table, self.action
        slot = table.rule_on(f"save {self.slot} {target.id}", self.save_words.get(target.id))
        test = save_test(table, action.save, slot, queries.bonus(table, self.who, Stat.DC))
        degree, result = make_save(table, target, test, action)
        left = after_save(table, at_stake, degree, action.half)
        if action.hit is not None:
            left = {type_: min(points, at_stake[type_]) for type_, points in left.items()}
        place, logged = len(table.results), len(table.log)
        critical = critical or degree is Degree.CRITICAL_FAILURE
        taken = self._land(
            target, added(certain.items(), left.items()), critical=critical, affected=not degree.succeeds
        )
        details, shown = tuple(table.log[logged:]), taken if action.hit is None else None
        table.results.insert(place, evolve(result, by=self.who.id, action=action.name, damage=shown, details=details))
        return taken

    def _land(self, target: Creature, damage: Damage, *, critical: bool, affected: bool) -> int | None:
        table, action = self.table, self.action
        taken = deal(table, target, damage, action.tags, critical=critical) if damage else None
        if affected and action.effect and not table.creature(target.id).dead:
            edge, _, whose = action.until.partition(":")
            owner = {"": None, "self": self.who, "target": target}.get(whose.casefold(), whose)
            until = owner and (Edge(edge), Name(events=True).find(owner, table) if isinstance(owner, str) else owner)
            effect = Effect(0, action.effect, (), action.value, rounds=action.rounds, ends=action.ends)
            effects.put_on(
                table, [table.creature(target.id)], effect, until or None, {"by": self.who, "at": None}, self.slot
            )
        return taken
