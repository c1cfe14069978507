"""The picture that every system draws, as data."""

from pyapp.engine.track.marks import Axis, Bar, Lane, Mark, MarkKind, MarkStatus, Now, Tick, Zone
