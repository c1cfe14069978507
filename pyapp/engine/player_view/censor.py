"""Names, and what the GM has typed, as the players may read them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pyapp.engine.player_view.spelling import WORD, stem, stems
from pyapp.engine.state import Creature, Encounter

UNSEEN = "something"
_PLURAL_POSSESSIVE = re.compile(r"(?<=[sS])['’](?=\s)")
_POSSESSIVE = re.compile(rf"['’][sS]\b|{_PLURAL_POSSESSIVE.pattern}")
_ARTICLES = ("the", "a", "an")


def public_names(seen: Sequence[Creature]) -> dict[int, str]:
    """Give the players' names for creatures, by id. Before the start, copies are numbered as they will be then (G8)."""
    copies, names = Counter[str](), {}
    for creature in seen:
        if creature.copy and creature.seen_as is None:
            copies[creature.kind.casefold()] += 1
            names[creature.id] = f"{creature.kind} {copies[creature.kind.casefold()]}"
        else:
            names[creature.id] = creature.public_name
    return names


def _short_forms(names: Iterable[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """Give the endings of names, such as “red dragon” and “dragon” for a young red dragon."""
    return {name[start:] for name in names for start in range(1, len(name)) if name[start].isalpha()}


class Censor:
    """A censor rewords typed text: “held by the Stalker” must not name a creature that is hidden, or was."""

    def __init__(self, encounter: Encounter, names: Mapping[int, str]) -> None:
        seen = [creature for creature in encounter.creatures if creature.id in names]
        known_as: dict[str, str | None] = {name: known or UNSEEN for name, known in encounter.former_names.items()}
        known_as |= {creature.kind: UNSEEN for creature in encounter.creatures if creature.id not in names}
        known_as |= {creature.name: names.get(creature.id, UNSEEN) for creature in encounter.creatures}
        self._known_as = {stems(name): known for name, known in known_as.items()}
        """This gives what the players read for the stems of a name. None leaves the name as it was typed."""
        self._known_as |= {stems(creature.kind): None for creature in seen}
        unseen = _short_forms(name for name, known in self._known_as.items() if known == UNSEEN)
        self._short = unseen - _short_forms(name for name, known in self._known_as.items() if known != UNSEEN)
        """These stand for a hidden creature, and for none in view."""
        self._lengths = sorted({len(name) for name in (*self._known_as, *self._short) if name}, reverse=True)
        self._players_words = encounter.players_words
        self._reworded = {"": ""}

    def __call__(self, text: str) -> str:
        if text not in self._reworded:
            self._reworded[text] = "".join(self._pieces(text))
        return self._reworded[text]

    def unless_players_own(self, text: str) -> str:
        """Reword a trigger or a spell's name, unless a player typed it."""
        return text if text in self._players_words else self(text)

    def _is_a_name(self, name: tuple[str, ...], words: Sequence[re.Match[str]], index: int) -> bool:
        """Tell whether these words are a name. A short form is one in “the giant”, but not in “giant strength”."""
        if name in self._known_as or name not in self._short:
            return name in self._known_as
        last = words[index + len(name) - 1]
        has_article = index > 0 and words[index - 1][0].casefold() in _ARTICLES
        return has_article or bool(_POSSESSIVE.match(last.string, last.end()))

    def _pieces(self, text: str) -> Iterator[str]:
        words = list(WORD.finditer(text))
        typed = tuple(stem(word[0]) for word in words)
        index = copied = 0
        while index < len(words):
            longest_first = (typed[index : index + length] for length in self._lengths)
            name = next((each for each in longest_first if self._is_a_name(each, words, index)), ())
            if name and (known := self._known_as.get(name, UNSEEN)):
                yield text[copied : words[index].start()] + known
                copied = words[index + len(name) - 1].end()
                if apostrophe := _PLURAL_POSSESSIVE.match(text, copied):
                    yield f"{apostrophe[0]}s"
                    copied += 1
            index += len(name) or 1
        yield text[copied:]
