"""These intents serve the Import box, and files that are picked or dropped."""

from collections.abc import Sequence

from attrs import evolve

from pyapp.engine.commands import Command, Refusal
from pyapp.engine.rules import intake
from pyapp.engine.state import StatBlock
from pyapp.engine.state.encounter import MOST_CREATURES
from pyapp.engine.text import listed
from pyapp.formats.saves import files
from pyapp.ui.context import Context
from pyapp.ui.intents.library import Upload, opened
from pyapp.ui.intents.outcomes import Change
from pyapp.ui.state import PageState, Request
from pyapp.ui.views.importing import ROWS_IN_A_PAGE, Corrections, ImportReview, corrected


def _review(state: PageState, context: Context, sources: Sequence[tuple[str, str | bytes | None]]) -> PageState:
    """Read the sources and open their preview. Each is a file's name, empty for a paste, and its content."""
    from pyapp.formats import importers  # Only now, so that they cost no time at the start.

    formats: list[str] = []
    blocks: list[StatBlock] = []
    problems: list[str] = []
    for name, content in sources:
        where = f"{name}: " if name else ""
        try:
            if content is None:
                raise importers.Unreadable(f"This is larger than {importers.MAX_BYTES // 2**20} MB.")
            batch = importers.read(content, lambda monster: context.bestiary.lookup(monster))
        except importers.Unreadable as unreadable:
            problems.append(f"{where}{unreadable}")
        else:
            formats.append(batch.format)
            blocks += batch.blocks
            problems += [f"{where}{problem}" for problem in batch.problems]
    if not blocks:
        raise Refusal(" ".join(problems[:3]))
    state = state.cleared().leaving_home() if state.at_home else state
    heading = f"Read as {listed(dict.fromkeys(formats))}, for {state.rules.title}. Nothing is added yet."
    review = ImportReview(heading, tuple(blocks), tuple(problems))
    return evolve(state.with_dialog("review"), review=review, corrections=Corrections())


def pasted(state: PageState, context: Context, request: Request) -> PageState:
    return _review(state, context, [("", request.text("text"))])


def uploaded(state: PageState, context: Context, request: Request, uploads: Sequence[Upload]) -> PageState:
    """Open Segue's own files, and import any other."""
    own = [upload for upload in uploads if upload.content and files.kind_of(upload.content)]
    others = [(upload.name, upload.content) for upload in uploads if upload not in own]
    state = opened(state.without_dialog(), context, request, own)
    try:
        return _review(state, context, others) if others else state
    except Refusal as refusal:
        return state.with_dialog("import", refusal=str(refusal))


def import_these(state: PageState, context: Context, request: Request) -> Change | PageState:
    review, corrections = state.review, state.corrections.updated(request.values)
    if review is None:
        raise Refusal("Nothing is waiting to be imported.")
    if request.text("more"):
        return evolve(state, corrections=evolve(corrections, shown=corrections.shown + ROWS_IN_A_PAGE))
    if request.preview:
        return evolve(state, corrections=corrections)
    chosen = list(filter(corrections.is_chosen, review.found(corrections.search)))
    if len(chosen) > MOST_CREATURES:
        raise Refusal(f"An encounter holds at most {MOST_CREATURES} creatures. Narrow these down by name.")
    drafts = {i: corrected(state.rules, review.blocks[i], corrections.fields.get(i, {})) for i in chosen}
    # A slip in a correction is refused here, where it can be mended, and does not cost the creature.
    for index in sorted(drafts.keys() & corrections.fields.keys()):
        intake.validate(state.rules, drafts[index])
    return Change("import", Command("add_drafts", data=list(drafts.values())))
