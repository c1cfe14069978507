"""What a command is: its declaration, the kinds of its arguments, and how it is refused."""

from pyapp.engine.commands.amounts import Amount, read_amount
from pyapp.engine.commands.base import Command, Words, command, words
from pyapp.engine.commands.kinds import (
    Choice,
    Choices,
    Copies,
    Flag,
    Health,
    Kind,
    Number,
    NumberOr,
    Numbers,
    Other,
    Text,
    Unrolled,
)
from pyapp.engine.commands.offers import Card, Meter, Offer, Style
from pyapp.engine.commands.refusals import Missing, ParseError, Refusal, permits, pick, quoted, require, unknown
from pyapp.engine.commands.verbs import ForPlayers, Param, Trait, Verb, When, fields_of, read_fields, verb
