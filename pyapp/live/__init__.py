"""In a live table, the GM's page and the players' devices talk through a relay that neither trusts.

In the code it is called a room, since a `Table` is what the engine plays a command on.
"""
