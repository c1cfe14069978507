"""Strategies that damage good input. Noise alone would seldom get past a parser's first check."""

import json

from hypothesis import strategies as st

from tests.library.test_mutations import mutated

AWKWARD = [
    *"\"“”'=,;:|#%&<>()[]{}\\/+-−–×*_. \t\n\r\0\x1c\x85\xa0\u2028\u202e\u0301\ufeff\ud800dDxXßİſK²٣①½🐉",
    *["0", "00", "-1", "20", "21", "99", "500", "999", "1000", "9999", "99999", "9" * 20, "9" * 5000, "1e999", "NaN"],
    *["d0", "0d6", "d20", "1d2-9", "1000d1000", '""', "\\ud800", "&#xd800;", "%ff", "null", "yes", "n" * 100],
]
RANDOMS = st.randoms(use_true_random=True)


def one_of(items):
    """Evenly, where `sampled_from` would favour the first few."""
    return RANDOMS.map(lambda random: random.choice(list(items)))


def one_in(times):
    """True about once in so many draws."""
    return RANDOMS.map(lambda random: not random.randrange(times))


@st.composite
def garbled(draw, seeds):
    """One of the texts, with a few pieces cut out, repeated, made up, or taken from another."""
    random = draw(RANDOMS)
    text = random.choice(seeds)
    for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3, 8])):
        start = random.randint(0, len(text))
        end = start + random.choice([0, 0, 1, 1, 2, 5, 30])
        match random.randrange(6):
            case 0:
                patch = ""
            case 1:
                patch = text[start:end] * random.choice([2, 3, 200])
            case 2:
                patch = draw(st.text(max_size=4))
            case 3:
                patch = f" {random.choice(random.choice(seeds).split(' '))} "
            case _:
                patch = random.choice(AWKWARD)
        text = text[:start] + patch + text[end:]
    return text


@st.composite
def reshaped(draw, seeds):
    """One of the documents as well-formed JSON, with values changed, dropped, or taken from another."""
    random = draw(RANDOMS)
    return json.dumps(mutated(random.choice(seeds), random.choice(seeds), random))


def damaged_json(seeds):
    return reshaped(seeds) | garbled([json.dumps(seed) for seed in seeds])
