"""What the systems that count segments share: the clock, timed effects, overrides and the axis."""
