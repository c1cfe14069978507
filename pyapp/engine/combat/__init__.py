"""Attacks, saves, damage and checks, as every game has them. A game's own features say where it differs."""
