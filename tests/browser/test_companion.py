"""Bringing creatures in, and sending the order back."""

from playwright.sync_api import expect

from pyapp.formats.exporters import EXPORTS
from tests.browser.pages import box, button
from tests.transcripts import ROOT

BLOCK = ROOT / "tests/importers/blocks/5e-2014-web.txt"
CELLS = "Name\tHP\tAC\tInit\tQty\nRat\t\t11\t+2\t2\nBat\t1\t12\t+3\t1\nCat\t2\t12\t+1\t1"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_import_by_paste_drop_and_picker(open_gm, tmp_path):
    gm = open_gm()
    gm.new("5e2014")
    gm.press("Import…")
    gm.fill(gm.dialog, {"Paste here, or drop files": "Once upon a time"})
    gm.press("Preview")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("No stat block or roster was found")

    gm.fill(gm.dialog, {"Paste here, or drop files": CELLS})
    gm.press("Preview")
    rat = gm.dialog.get_by_role("listitem", name="Rat")
    expect(rat).to_contain_text("Left blank: Hit points")
    box(rat, "Hit points").press_sequentially("12")
    expect(rat).not_to_contain_text("Left blank: Hit points")
    gm.dialog.get_by_role("checkbox", name="Cat").uncheck()
    gm.press("Add 2 chosen")
    assert [gm.ask(line) for line in ("roster", 'show "Rat 2" hp', "show Bat bonus")] == [
        "Rat 1, Rat 2, Bat",
        "12",
        "3",
    ]
    gm.press("Undo")
    assert gm.ask("roster") == "none"

    gm.page.evaluate(DROP, ["night.md", "```encounter\ncreatures:\n  - 2: Goblin\n```"])
    gm.press("Add 1 chosen")
    expect(gm.hit_points("Goblin 2")).to_have_text("7/7")

    (image := tmp_path / "map.png").write_bytes(b"\x89PNG\r\n")
    gm.press("Import…")
    gm.pick("Choose files", image)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("map.png: This is an image")
    gm.pick("Choose files", image, BLOCK)
    expect(gm.dialog).to_contain_text("Could not be read: 1")
    gm.press("Add 1 chosen")
    assert gm.ask("roster") == "Goblin 1, Goblin 2, Bog Lantern"


def test_the_acting_monster_has_its_stat_block_and_its_dice_roll(open_gm):
    gm = open_gm()
    gm.new("5e2014")
    gm.page.get_by_role("searchbox").fill("ogre")
    gm.press("Add Ogre")
    gm.run("start", "dice 11 3 5")

    # A link names the monster, and the other device finds its text.
    elsewhere = open_gm("phone", gm.ask("link gm").partition("#")[2])
    expect(elsewhere.page.locator("#block")).to_contain_text("Greatclub")
    expect(elsewhere.page.locator("#block")).to_contain_text("Creative Commons")

    gm.press("+6")
    expect(gm.answer).to_contain_text("gives 17")
    gm.press("2d8 + 4")
    expect(gm.answer).to_contain_text("gives 12")
    expect(button(gm.page, "Undo")).to_contain_text("start")


def test_every_export_reaches_the_clipboard(open_gm, site):
    gm = open_gm(permissions=["clipboard-read", "clipboard-write"])
    gm.run("system d20", "add Wren side=party init=18", "add Lurker hidden init=12", "start")

    def copied(label):
        gm.share(f"Copy: {label}")
        expect(gm.dialog).to_contain_text("Copied.")
        return gm.page.evaluate("navigator.clipboard.readText()")

    for export in EXPORTS:
        text = copied(export.label)
        assert ("Wren" in text, "Lurker" in text) == (True, not export.public), export.key
        if export.file_name:
            assert "Wren" in gm.download("Download").read_text("utf-8")
        gm.close()
    for label, file in (("Foundry macro", "foundry-macro.js"), ("Roll20 Mod script", "roll20-script.js")):
        assert copied(label) == site[f"static/vtt/{file}"].decode()
        gm.close()
