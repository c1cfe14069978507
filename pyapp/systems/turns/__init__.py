"""The scheduler of the d20 systems: an order of turns that comes round again."""
