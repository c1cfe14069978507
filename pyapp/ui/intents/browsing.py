"""These intents search the first screen's lists, and gather encounters into campaigns."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from pyapp.engine.commands import Refusal, command
from pyapp.engine.text import counted
from pyapp.formats.data.unreadable import Unreadable
from pyapp.session import Session
from pyapp.ui.context import Context
from pyapp.ui.state import Banner, PageState, Request


def narrow(state: PageState, context: Context, request: Request, shown: str = "") -> PageState:
    """Note what a form of the first screen holds or, with `shown`, how many encounters to list."""
    chosen = {**state.browsing, **{key: request.text(key)[:200] for key in request.values}, "shown": shown}
    return evolve(state, browsing={key: value for key, value in chosen.items() if value})


def choosing_campaign(state: PageState, context: Context, request: Request, id: str = "") -> PageState:
    """Ask for the campaign of one encounter or, without an id, of all that have been found."""
    from pyapp.ui.home.encounters import found

    return state.with_dialog("campaign", ids=[id] if id else [each.id for each in found(state, context.library)])


def set_campaign(state: PageState, context: Context, request: Request, ids: Sequence[str]) -> PageState:
    campaign = " ".join(request.text("campaign").split())
    same = (each.campaign for each in context.library.glances() if each.campaign.casefold() == campaign.casefold())
    # Retyping the campaign that is being shown changes its spelling. Anywhere else the known spelling wins.
    if state.browsing.get("campaign", "").casefold() != campaign.casefold():
        campaign = next(same, campaign)
    state, before = _moved(state, context, dict.fromkeys(ids, campaign))
    if not before:
        raise Refusal("No encounter here can be read, so nothing was changed.")
    if "campaign" in state.browsing and len(ids) > 1:
        state = evolve(state, browsing={"campaign": campaign} if campaign else {})
    text = f"{counted(len(before), 'encounter')} {f'put in “{campaign}”' if campaign else 'left with no campaign'}."
    skipped = f" {len(ids) - len(before)} could not be read." if len(before) < len(ids) else ""
    return evolve(
        state, banner=Banner(text + skipped, "Take it back", Request("put_campaigns_back", {"campaigns": before}))
    )


def put_campaigns_back(state: PageState, context: Context, request: Request, campaigns: Mapping[str, str]) -> PageState:
    return evolve(_moved(state, context, campaigns)[0], banner=None)


def _moved(state: PageState, context: Context, campaigns: Mapping[str, str]) -> tuple[PageState, dict[str, str]]:
    """Give each encounter its campaign, and leave its place in the list. Return the campaigns that they had."""
    library, before = context.library, {}
    if len(campaigns) > 1:
        library.folder("encounter").require()
    for id_, campaign in campaigns.items():
        if id_ not in state.unsaved and not library.holds(id_):
            continue
        try:
            session = Session.of(state.unsaved[id_]) if id_ in state.unsaved else library.load(id_)
        except Unreadable:
            continue
        before[id_] = session.encounter.campaign
        session.do(command("campaign", text=campaign))
        if id_ in state.unsaved:
            state = evolve(state, unsaved={**state.unsaved, id_: session.save})
        else:
            library.save(id_, session, keeping_time=True)
        if id_ == state.fight.id:
            state = evolve(state.with_save(session.save), stored=session.save)
    return state, before
