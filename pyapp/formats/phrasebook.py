"""What deflate knows before it starts. Once a version is released, a change to its phrasebook breaks its links."""

_FIRST = """{"system":"fight":"options":"creatures":"""

PHRASEBOOKS = {1: _FIRST.encode()}
