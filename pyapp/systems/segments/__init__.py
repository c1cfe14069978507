"""A d10 for each attack, and ten simultaneous segments."""
