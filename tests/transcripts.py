"""Every transcript in the project: the scenarios, and the examples in the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def all_transcripts():
    found = {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("tests/scenarios/*.txt"))}
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]:
        blocks = re.findall(r"^```segue\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
        found |= {f"{page.name}-{number}": block for number, block in enumerate(blocks, start=1)}
    return found


TRANSCRIPTS = all_transcripts()
