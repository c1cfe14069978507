"""`classic`: d20, highest first, in rounds of ten seconds."""
