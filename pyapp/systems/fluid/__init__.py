"""`fluid`: d20 on a moving count, from the Trinity d20 game."""
