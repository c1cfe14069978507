"""The rules and commands that every encounter has."""
