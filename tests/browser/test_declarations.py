"""Declaring a round of `segments`: what it takes, and that nothing on the sheet is cut off."""

from playwright.sync_api import expect

from tests.browser.pages import box, button
from tests.browser.test_effort import COUNT_INPUTS, taking

FOUR_AGAINST_SIX = (
    "system segments",
    "add Brand side=party hp=44 bab=7",
    "add Mira side=party hp=24 caster_level=7",
    "add Oswin side=party hp=31 caster_level=6",
    "add Tamsin side=party hp=30 bab=5",
    'add "Orc captain" hp=52 bab=11',
    "add Orc x5 group hp=15",
    "start",
    "declare Brand attack at=4,4,4",
    "declare Mira cast spell=Fireball level=3",
    'declare Oswin cast spell="Cure wounds" level=2 delay=2',
    "next",
)
CUT_OFF = """() => {
  const pen = document.createElement("canvas").getContext("2d");
  const edge = document.querySelector(".declarations").getBoundingClientRect().right;
  const isCut = (each) => {
    const style = getComputedStyle(each);
    pen.font = style.font || `${style.fontSize} ${style.fontFamily}`;
    const room = each.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const text = each.matches("input") ? pen.measureText(each.value || each.placeholder).width : 0;
    return text > room || each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > edge + 1;
  };
  return [...document.querySelectorAll(".declarations :is(input, button)")].filter(isCut).map((each) => each.outerHTML);
}"""


def test_a_round_for_four_against_six_takes_three_inputs(open_gm):
    gm = open_gm()
    gm.run(*FOUR_AGAINST_SIX)
    while gm.now.locator("h2").text_content() != "Declarations":
        gm.run("next")
    # A lane that had three marks in one segment is as low as the others again.
    expect(gm.track.locator(".rail[style*='--stack']")).to_have_count(0)
    gm.page.evaluate(COUNT_INPUTS)
    for width, height in ((1280, 800), (480, 800), (390, 844), (360, 640)):
        gm.page.set_viewport_size({"width": width, "height": height})
        with taking(gm, taps=3):
            gm.press("Fireball", "Cure wounds")
            expect(box(gm.card("Oswin"), "Delay")).to_have_value("2")
            assert gm.page.evaluate(CUT_OFF) == []
            gm.press("Next")
        order = gm.ask("order")
        assert "Oswin 2:3" in order
        assert "Mira 2:5" in order
        gm.run("undo", "undo", "undo")

    # What is typed and not yet sent goes along with a tap on a spell.
    gm.press("Spell", within=gm.card("Mira"))
    box(gm.card("Mira"), "Start").fill("4")
    gm.press("Fireball")
    expect(gm.card("Mira")).to_contain_text("lands on segment 8")
    gm.press("Undo")
    expect(button(gm.card("Mira"), "Undecided")).to_have_attribute("aria-pressed", "true")
