"""What every initiative system shares: the state of an encounter, and the one gate that changes it."""
