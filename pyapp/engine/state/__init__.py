"""The frozen values that make up an encounter and its history."""
