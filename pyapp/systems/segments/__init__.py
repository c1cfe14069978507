"""A d10 for each attack, and ten simultaneous segments."""

from pyapp.systems.segments.system import Segments

SEGMENTS = Segments()
