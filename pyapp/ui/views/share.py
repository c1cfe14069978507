"""This module draws the dialogs that send an encounter to the players, to another device or to a virtual tabletop."""

from functools import lru_cache

import htpy as h
from attrs import asdict
from htpy import Node

from pyapp.engine.commands import Offer, Style, command
from pyapp.engine.core import Table
from pyapp.loading import DownloadFailed, Loading
from pyapp.ui.views.controls import Does, button, folded, form, hint, intent, panel, reply, row, section, submit
from pyapp.ui.views.fields import labelled
from pyapp.ui.views.offers import offered

LONGEST_QR = 2900

SCRIPTS = {
    "foundry-macro.js": ("Foundry macro", "Install it once. It copies a combat out, and applies Segue's order."),
    "roll20-script.js": ("Roll20 Mod script", "For paid accounts. It reads the turn order out, and sets it."),
}


def share_dialog(table: Table, address: str) -> Node:
    from pyapp.formats.exporters import EXPORTS  # Only now, so that they cost no time at the start.

    shown = asdict(table.encounter.reveal)
    reveal = Offer("Reveal", command("reveal", **shown), tuple(shown), Style.LIVE)
    tabletops = [_copyable(export.label, export.help, intent("export", key=export.key)) for export in EXPORTS]
    tabletops += [_copyable(label, about, intent("script", file=file)) for file, (label, about) in SCRIPTS.items()]
    return panel(
        "Share",
        section(
            "With the players: no secrets",
            row(
                button("Go live", intent("dialog", name="live")),
                button("Player screen", intent("player_screen")),
                button("Player link", intent("link", kind="player")),
            ),
            hint("At a live table, players follow the fight and take part from their own phones."),
            hint("The screen is a second window for a TV, and follows the fight. The link is a still picture."),
            folded("Reveal more to the players", offered([reveal], table)),
        ),
        section(
            "For yourself: everything",
            row(button("GM link", intent("link", kind="gm")), button("Save as a file", intent("download"))),
            hint("The link opens this very moment on another device. The file keeps the log and undo too."),
        ),
        section("Foundry: enter nothing twice", module_help(address)),
        section("Foundry and Roll20", h.ul(".items")[tabletops], hint("The C key copies the order again.")),
    )


def module_help(address: str) -> Node:
    download = h.a(href="foundry/module.zip", download="segue-module.zip")["download the module"]
    return [
        hint("In Foundry's setup, choose Add-on Modules, then Install Module, and paste this as the Manifest URL."),
        copy_box("The Foundry module's address", f"{address.rpartition('/')[0]}/foundry/module.json", rows=2),
        hint("To install it by hand, ", download, " and unzip it into Data/modules/segue in Foundry's user data."),
        hint("Switch the module on in your world, and press Open Segue in the combat tracker."),
    ]


def _copyable(label: str, about: str, does: Does) -> Node:
    return h.li[h.span(".opens")[label, h.small[about]], button("Copy", does, aria_label=f"Copy: {label}")]


def link_dialog(kind: str, link: Node, hosted: str | None) -> Node:
    if kind == "gm":
        warning = h.p(".warning")["This link holds every secret of the fight. Do not give it to the players."]
        return panel("GM link", warning, hosted_form(hosted), link)
    about = "A still picture of what the players may see now. It holds no secrets, and does not follow the fight."
    return panel("Player link", h.p[about], hosted_form(hosted), link)


def hosted_form(hosted: str | None) -> Node:
    if hosted is None:
        return None
    box = h.input(name="address", value=hosted, inputmode="url", placeholder="https://you.github.io/segue/")
    about = "Segue runs on this machine, so a link to it opens here only. For other devices, name a hosted copy."
    address = h.div(".row.bottom")[labelled("Address of a hosted copy", box), submit("Use it", "")]
    return form(intent("hosted"), address, hint(about), reply())


def link_box(link: str, *, can_share: bool) -> Node:
    box = copy_box("Link", link, can_share and button("Share…", intent("share_sheet", text=link)), rows=3)
    return [box, _qr_image(link)]


def _qr_image(link: str) -> Node:
    if len(link) > LONGEST_QR:
        return hint(f"At {len(link):,} characters, this is too long for a QR code.")
    try:
        return h.img(".qr", src=_qr_code(link), alt="The link as a QR code")
    except (Loading, DownloadFailed) as reason:
        return hint(str(reason) or "Loading the QR code…")


@lru_cache(4)
def _qr_code(link: str) -> str:
    import segno  # Only now, so that it costs no time at the start.

    # Trying all eight masks takes seconds in the page, and deflated data suits any of them.
    return segno.make_qr(link, error="l", mask=2, boost_error=False).svg_data_uri(light="white")


def copy_box(label: str, text: str, *more: Node, rows: int) -> Node:
    box = h.textarea(".copied", name="text", readonly=True, rows=rows, aria_label=label)[text]
    return form(intent("copy"), box, row(submit("Copy"), more), reply())


def text_dialog(title: str, about: str, text: str, file_name: str, copied: bool = False) -> Node:
    download = file_name and submit("Download", "", name="file", value=file_name)
    told = hint(f"Copied. {about}" if copied else about)
    return panel(title, told, copy_box(title, text, download, rows=10), key=text)
