"""`custom`: initiative as the GM defines it (R1 to R13)."""
