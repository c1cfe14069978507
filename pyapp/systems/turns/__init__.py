"""What the d20 systems share: an order of turns, flat-footedness, delay and ready."""
