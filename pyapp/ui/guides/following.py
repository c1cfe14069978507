"""This module keeps the guide in step with the fight. The step follows from the encounter, so Undo needs no care."""

from attrs import evolve

from pyapp.engine.state import Encounter, History
from pyapp.ui.guides.script import Script, encounters, script_of
from pyapp.ui.state import Guided, PageState


def steps_at(script: Script, encounter: Encounter) -> list[int]:
    """List the steps in which the encounter is this one. There are none once the GM has left the script."""
    return [index for index, during in enumerate(encounters(script)) if encounter in during]


def is_on_script(state: PageState, guided: Guided) -> bool:
    return guided.step in steps_at(script_of(guided.system), state.encounter)


def with_dice(state: PageState, guided: Guided) -> PageState:
    """Lend the fight the dice of the open step, so that it goes as the guide says."""
    if not is_on_script(state, guided):
        return state
    dice = script_of(guided.system).steps[guided.step].dice
    return state.with_save(evolve(state.fight.save, queue=dice, undone_rolls=())) if dice else state


def followed(state: PageState, guided: Guided) -> PageState:
    """Take the dice back after a request, and move the guide to where the fight now is."""
    if state.fight.id != guided.fight:
        return state
    if state.fight.save.queue:
        state = state.with_save(evolve(state.fight.save, queue=()))
    script = script_of(guided.system)
    if state.guided is not guided or not (possible := steps_at(script, state.encounter)):
        return state
    step = next((each for each in possible if each >= guided.step), possible[-1])
    if step < possible[-1] and state.sheet and state.sheet.name == "mark":
        step += 1
    return state if step == guided.step else evolve(state, guided=evolve(guided, step=step))


def undone_to(history: History, wanted: list[Encounter]) -> History | None:
    """Undo as little as it takes to reach one of these encounters. Give None if the history has none of them."""
    while history.present.encounter not in wanted:
        if len(history.steps) == 1:
            return None
        history = history.undo()
    return history
