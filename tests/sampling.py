"""CI tries a sample of the cases that are slow. `SEGUE_WALK=all` tries every one."""

import os

EVERYTHING = os.environ.get("SEGUE_WALK") == "all"


def sampled(cases, *in_ci):
    assert set(in_ci) <= set(cases)
    return list(cases if EVERYTHING else in_ci)
