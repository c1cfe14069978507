"""The games. Each says what a hit does, and can be played with any initiative system."""
