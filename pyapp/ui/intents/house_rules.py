"""These intents save, play and share house rules."""

from attrs import evolve

from pyapp.engine.commands import Refusal
from pyapp.formats.house_rules import NAME, HouseRule, fragment, read_link
from pyapp.library import house_rules
from pyapp.ui.context import Context
from pyapp.ui.intents.starting import begun
from pyapp.ui.state import Banner, PageState, Request


def save_house_rule(state: PageState, context: Context, request: Request) -> PageState:
    name = NAME.read((request.text("name"),), "The name", None)
    if not name:
        raise Refusal("Give the house rule a name.")
    with context.library.transaction():
        replaced = house_rules.save(context.library, HouseRule.of(name, state.encounter))
    if replaced:
        text = f"This replaced the house rule “{name}”. That one is in Recently deleted."
        return evolve(state, banner=Banner(text, "Bring it back", Request("undelete", {"key": replaced})))
    text = f"“{name}” is saved, and stands on the first screen."
    return evolve(state, banner=Banner(text, "Share it", Request("share_house_rule", {"name": name})))


def play_house_rule(state: PageState, context: Context, request: Request, name: str) -> PageState:
    return begun(state, house_rules.named(context.library, name).new_encounter())


def share_house_rule(state: PageState, context: Context, request: Request, name: str) -> PageState:
    link = fragment(house_rules.named(context.library, name))
    return evolve(state, banner=None).with_dialog("house_rule_link", name=name, fragment=link)


def taking_in(state: PageState, context: Context, link: str) -> PageState:
    """Add the rule of a link to the library, and show the first screen. This may raise `Unreadable`."""
    rule = read_link(link)
    name, is_new = house_rules.take_in(context.library, rule)
    if not is_new:
        text = f"This house rule is in your library already, as “{name}”."
    elif name == rule.name:
        text = f"The house rule “{name}” has been added to your library."
    else:
        text = f"You have another house rule called “{rule.name}”, which stays. This one has been added as “{name}”."
    banner = Banner(text, "Play it", Request("play_house_rule", {"name": name}))
    return evolve(state.without_panels(), at_home=True, banner=banner)
