"""This is the GM's page without a browser: its state, the intents that change it, and the views that draw it."""
