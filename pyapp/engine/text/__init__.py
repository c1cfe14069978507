"""The wording of the log and of reasons, and small pieces of English."""

from pyapp.engine.text.prose import counted, duration, listed, round_named
from pyapp.engine.text.sentences import PHRASES, VERBATIM, Argument, Phrase, Sentence, Tone, because, some_of
from pyapp.engine.text.sums import Check, Term, summed
from pyapp.engine.text.unseen import can_be_seen, without_unseen
