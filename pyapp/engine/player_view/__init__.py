"""What the players may see of an encounter."""
