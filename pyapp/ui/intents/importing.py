"""The Import box, and files that are picked or dropped."""

from collections.abc import Sequence

from pyapp.engine.commands.refusals import Refusal
from pyapp.engine.core.table import AnyTable
from pyapp.engine.rules import intake
from pyapp.engine.state.encounter import MOST_CREATURES
from pyapp.engine.state.statblock import StatBlock
from pyapp.engine.text.prose import listed
from pyapp.formats.saves import files
from pyapp.ui.desk import Desk
from pyapp.ui.import_review import PAGE, Review
from pyapp.ui.intents.library import opened
from pyapp.ui.requests import Change, Intents, Request, Upload
from pyapp.ui.views.importing import import_box

intents = Intents()


def _review(desk: Desk, sources: Sequence[tuple[str, str | bytes | None]]) -> None:
    """Each source is a file's name, empty for a paste, and its content."""
    from pyapp.formats import importers  # Only now, so that they cost no time at the start.

    formats: list[str] = []
    blocks: list[StatBlock] = []
    problems: list[str] = []
    for name, content in sources:
        where = f"{name}: " if name else ""
        try:
            if content is None:
                raise importers.Unreadable(f"This is larger than {importers.MAX_BYTES // 2**20} MB.")
            batch = importers.read(content, lambda monster: desk.files.bestiary.lookup(monster))
        except importers.Unreadable as unreadable:
            problems.append(f"{where}{unreadable}")
        else:
            formats.append(batch.format)
            blocks += batch.blocks
            problems += [f"{where}{problem}" for problem in batch.problems]
    if not blocks:
        raise Refusal(" ".join(problems[:3]))
    if desk.at_home:
        desk.clear()
    heading = f"Read as {listed(dict.fromkeys(formats))}, for {desk.session.system.title}. Nothing is added yet."
    desk.review = Review(heading, blocks, problems)
    desk.dialog = desk.review.view
    desk.leave_home()


@intents
def importing(desk: Desk, request: Request) -> None:
    desk.dialog = lambda _: import_box()


@intents
def pasted(desk: Desk, request: Request) -> None:
    _review(desk, [("", request.text("text"))])


@intents
def uploaded(desk: Desk, request: Request, uploads: Sequence[Upload]) -> None:
    """Segue's own files open, and any other is imported."""
    own = [upload for upload in uploads if upload.content and files.kind_of(upload.content)]
    desk.dialog = None
    opened(desk, request, uploads=own)
    try:
        if others := [(upload.name, upload.content) for upload in uploads if upload not in own]:
            _review(desk, others)
    except Refusal as refusal:
        reason = str(refusal)
        desk.dialog = lambda _: import_box(reason)


@intents
def import_these(desk: Desk, request: Request) -> Change | None:
    review = desk.review
    if review is None:
        raise Refusal("Nothing is waiting to be imported.")
    review.correct(request.values)
    if request.text("more"):
        review.shown += PAGE
    if request.preview or request.text("more"):
        return None
    chosen = review.chosen()
    if len(chosen) > MOST_CREATURES:
        raise Refusal(f"An encounter holds at most {MOST_CREATURES} creatures. Narrow these down by name.")
    # A slip in a correction is mended here, and does not cost the creature.
    for index in chosen:
        if index in review.corrections:
            intake.verify(desk.session.system, review.draft(desk.session.table(), index))

    def play(table: AnyTable) -> None:
        intake.take_in(table, [review.draft(table, index) for index in chosen])
        desk.dialog = None

    return Change("import", play)
