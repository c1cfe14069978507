"""Numbers that can show how they add up."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from pyapp.engine.text.sentences import Phrase, Sentence

TERM = Phrase("term", " {minus:+|-} {size}[ {name}]")
SUM = Phrase("sum", "d{sides}[ {face}][ (of {faces})]{terms:joined}")
ROLLED = Phrase("rolled", "{total} = {sum}")
CALLED = Phrase("called", "{total}, as called")


class Term(NamedTuple):
    """One part of a total, such as +3 for Dexterity."""

    value: int
    name: str
    is_base: bool = False
    """A base is what the other terms add to, and it replaces any base before it, as a flat-footed AC does."""


def summed(sides: int, terms: Iterable[Term], face: int | None = None, faces: tuple[int, ...] = ()) -> Sentence:
    """Show a die and the terms that are not 0, as in `d20 11 + 4 half level - 1 Dex`."""
    shown = [TERM(term.value < 0, abs(term.value), term.name) for term in terms if term.value]
    return SUM(sides, face, faces if len(faces) > 1 else None, shown)


@frozen
class Check:
    """A d20 and a bonus, or a total that was called out."""

    total: int
    face: int | None = None
    faces: tuple[int, ...] = ()

    def explain(self, terms: Iterable[Term]) -> Sentence:
        return CALLED(self.total) if self.face is None else ROLLED(self.total, summed(20, terms, self.face, self.faces))
