"""The live table: the GM's page and the players' devices, talking through a relay that neither trusts."""

RECORD = "live"
"""Where a tab remembers its table. The page looks there before it imports any more of this package."""
