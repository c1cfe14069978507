"""The picture that every system draws, as data."""

from pyapp.engine.track.marks import Axis, Bar, Lane, LateLane, Mark, MarkKind, MarkLook, MarkStatus, Now, Tick, Zone
