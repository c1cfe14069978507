"""Write the fight out for other tools. The Share dialog is made from `EXPORTS`."""

from collections.abc import Callable

from attrs import frozen

from pyapp.engine.core import Ruleset
from pyapp.engine.state import History
from pyapp.formats.exporters import discord, order, roll20_chat, roster, summary


@frozen
class Export:
    key: str
    label: str
    help: str
    write: Callable[[Ruleset, History], str]
    """This raises a `Refusal` if there is nothing to write yet."""
    file_name: str = ""
    """This is empty if the export is for the clipboard."""
    public: bool = False
    """It holds only what the players may see."""


EXPORTS = (
    Export("foundry", "Order for Foundry", "Paste it into Segue's macro. It holds hidden creatures.", order.as_json),
    Export("roll20-card", "Roll20 chat card", "Paste it into chat, for everyone.", roll20_chat.card, public=True),
    Export(
        "roll20-tracker",
        "Roll20 tracker lines",
        "For free accounts: select a token, and paste its line into chat.",
        roll20_chat.tracker_lines,
        public=True,
    ),
    Export(
        "roll20-script",
        "Roll20 Mod command",
        "Paste it into chat, and Segue's Mod script sets the turn order. It holds hidden creatures.",
        order.as_command,
    ),
    Export("discord", "Text for Discord", "The order as the players see it.", discord.write, public=True),
    Export("roster", "Roster", "A spreadsheet that Import reads back.", roster.write, "roster.csv"),
    Export("summary", "Summary", "How the fight went, with its log, as Markdown.", summary.write, "summary.md"),
)
