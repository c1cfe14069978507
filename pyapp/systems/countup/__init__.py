"""A clock that counts up through segments, from Quest of Destiny."""

from pyapp.systems.countup.system import Countup

COUNTUP = Countup()
