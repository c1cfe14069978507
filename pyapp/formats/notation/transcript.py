"""Transcripts: commands that start with `>`, each followed by its answer."""

from io import StringIO

from attrs import frozen

from pyapp.engine.commands.refusals import ParseError, quoted


@frozen
class Exchange:
    number: int
    """Of the command's line."""
    command: str
    answer: tuple[str, ...] = ()

    def agrees_with(self, answer: tuple[str, ...]) -> bool:
        """A bare `refused` matches any reason."""
        if self.answer == ("refused",):
            return len(answer) == 1 and answer[0].startswith("refused: ")
        return answer == self.answer


def read_transcript(text: str) -> list[Exchange]:
    found: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(map(str.strip, StringIO(text, newline=None)), start=1):
        if line.startswith(">"):
            found.append((number, line[1:].strip(), []))
        elif line and not line.startswith("#"):
            if not found:
                raise ParseError(f"Line {number}, {quoted(line)}, comes before any command. A command starts with “>”.")
            found[-1][2].append(line)
    return [Exchange(number, command, tuple(answer)) for number, command, answer in found]
