"""A condition and a new action, by taps alone on a phone."""

from playwright.sync_api import expect

from tests.browser.pages import box, button, starting, tap


def test_a_condition_is_given_read_and_ended_and_a_refused_action_keeps_what_was_typed(open_gm):
    gm = open_gm("phone")
    gm.run("system pf2", "add Ogre hp=30 init=9", "add Mira side=party hp=20 init=5", "start")

    gm.press("+ Effect on Ogre")
    for control in (button(gm.sheet, "frightened 2"), box(gm.sheet, "Save ends"), gm.sheet.get_by_label("Secret")):
        expect(control).to_be_in_viewport(ratio=1)
    gm.press("frightened 2", "Add effect")
    tap(button(gm.track, starting("frightened")))
    expect(gm.sheet).to_contain_text("It drops by 1 as its turn ends.")
    gm.press("End frightened")
    expect(gm.track).not_to_contain_text("frightened")

    gm.open("Mira")
    gm.press("Add an action…")
    gm.fill(gm.sheet, {"Name": "Dagger", "Attack bonus": 9, "Damage": "sharp", "Agile": True})
    gm.press("Save", within=gm.sheet)
    expect(gm.sheet.get_by_role("alert")).to_be_in_viewport()
    expect(box(gm.sheet, "Name")).to_have_value("Dagger")
    gm.fill(gm.sheet, {"Damage": "1d4+2 piercing"})
    gm.press("Save", within=gm.sheet)
    expect(button(gm.sheet, starting("Dagger"))).to_contain_text("+9 · 1d4+2 piercing")
