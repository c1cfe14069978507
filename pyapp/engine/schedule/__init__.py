"""The two schedulers' data: an order of places, and an agenda of segments."""
