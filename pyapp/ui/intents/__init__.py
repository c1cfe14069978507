"""What each button and form does, by the name in its `data-do`."""

from pyapp.ui.intents import adding, commands, importing, library, live, panels, parties, sharing, track

INTENTS = {
    name: intent
    for module in (adding, commands, importing, library, live, panels, parties, sharing, track)
    for name, intent in module.intents.items()
}
