"""The features that games are made of."""
