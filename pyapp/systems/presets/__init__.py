"""The mainstream d20 games, as choices over the machinery of `turns`."""
