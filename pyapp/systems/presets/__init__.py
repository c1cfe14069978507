"""The initiative of the mainstream d20 games."""
