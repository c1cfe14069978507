"""Two habits hold for every form and button of every system.

CI tries a few in each system, which SEGUE_SEED picks. `SEGUE_WALK=all` tries every one.
"""

import os
from itertools import islice
from random import Random

import pytest

from pyapp.catalogue import SYSTEMS
from tests.browser.gestures import double_tap
from tests.browser.walk import Walk

EVERYTHING = os.environ.get("SEGUE_WALK") == "all"
# Starting Python costs more than a sample does, so the samples share a page.
BATCHES = [pytest.param([each], id=each) for each in SYSTEMS] if EVERYTHING else [pytest.param([*SYSTEMS], id="sample")]
HELD = """([id, names]) => {
  const form = document.getElementById(id);
  return form && !form.matches("[hidden]") && Object.fromEntries(names.map((name) => [name, new FormData(form).getAll(name)]));
}"""
RELOADED = set()
"""A reload takes seconds, so a form that several systems share is reloaded in the first of them only."""


def chosen(walk, systems, tag, sample):
    for system in systems:
        places = walk.places(system, Random(system + tag + os.environ.get("SEGUE_SEED", "")))
        yield from islice((each for each in places if each.kind.startswith(tag)), None if EVERYTHING else sample)


def press_next(walk):
    if not walk.gm.dialog.is_visible() and (button := walk.page.locator("#go button")).is_enabled():
        button.click()


def tap_outside(walk):
    walk.page.mouse.click(2, 2)


@pytest.mark.parametrize("systems", BATCHES)
def test_what_is_typed_is_applied_or_still_there(open_gm, run_python, systems):
    walk, lost, tried = Walk(open_gm(), run_python), [], 0
    for place in chosen(walk, systems, "form", sample=1):
        for interruption in (press_next, tap_outside, Walk.reload):
            form = walk.go_to(place)
            form_id, typed = form.get_attribute("id"), walk.fill_in(form)
            applied = walk.heard()
            if interruption is Walk.reload:
                if (place.kind, *typed) in RELOADED or (RELOADED and not EVERYTHING):
                    continue
                RELOADED.add((place.kind, *typed))
            interruption(walk)
            applied = [sent for _, status, sent in applied + walk.heard() if status != "refused"]
            held = walk.page.evaluate(HELD, [form_id, list(typed)])
            tried += bool(typed)
            if held != typed and not any(typed.items() <= sent.items() for sent in applied):
                lost.append((place, interruption.__name__, typed, held))

    print(f"{tried} entries tried")
    assert tried >= len(systems)
    assert lost == []


@pytest.mark.parametrize("systems", BATCHES)
def test_a_double_tap_does_what_one_tap_does(open_gm, run_python, systems):
    walk, doubled, tried = Walk(open_gm("phone"), run_python), [], 0

    def requests_of(place, gesture):
        button = walk.go_to(place)
        if form := button.evaluate_handle("(button) => button.type === 'submit' && button.form").as_element():
            walk.fill_in(form)
        repeats = button.get_attribute("data-repeats") is not None
        walk.heard()
        gesture(button)
        return [intent for intent, _, _ in walk.heard()], repeats

    for place in chosen(walk, systems, "button", sample=2):
        once, repeats = requests_of(place, lambda button: button.evaluate("(button) => button.click()"))
        twice, _ = requests_of(place, lambda button: double_tap(walk.page, button))
        tried += bool(once)
        if twice != once and not (repeats and twice == once * 2):
            doubled.append((place, once, twice))

    print(f"{tried} buttons tried")
    assert tried >= len(systems)
    assert doubled == []
