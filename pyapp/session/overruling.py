"""The GM's word on a result that is already there (A6)."""

from typing import Annotated

from attrs import evolve

from pyapp.engine.commands import Choice, Number, Refusal
from pyapp.engine.rules.targets import Name
from pyapp.engine.state import Creature, History, Step
from pyapp.engine.state.results import Ruling
from pyapp.engine.text import counted, listed

Line = Annotated[int, Number(1, 9999), "Line"]
Word = Annotated[str, Choice(tuple(Ruling)), "Word"]
NewTarget = Annotated[Creature | None, Name(), "New target"]


def overruled(history: History, line: int, word: str, to: Creature | None) -> tuple[int, Step]:
    """Give the index of the step that has this line, and that step with the GM's word among its rulings."""
    results = history.results
    if line > len(results):
        raise Refusal(
            f"The last result has {counted(len(results), 'line')}." if results else "There is no result.", "A6"
        )
    index, result = results[line - 1]
    if to and not result.aim:
        raise Refusal(f"Line {line} is not a blow that can be moved.", "A6")
    if word not in result.rulings and (word or not to):
        raise Refusal(f"Line {line} takes {listed(result.rulings, 'or')}.", "A6")
    step = history.steps[index]
    assert step.played
    rulings = {slot: each for slot, each in step.played.rulings.items() if slot != result.slot}
    rulings |= ({result.aim: str(to.id)} if to else {}) | ({result.slot: word} if word else {})
    return index, evolve(step, played=evolve(step.played, rulings=rulings))
