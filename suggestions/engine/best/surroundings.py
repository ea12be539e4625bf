"""Which words tend to stand before and after a tag's name: `using`, `about` and `the` do, while
`we` and `very` do not. It tells subjects from verbs and adjectives without knowing any grammar."""

from dataclasses import dataclass

from suggestions.engine.arrays import Array, find, take
from suggestions.engine.text import FLAG_BITS


@dataclass(frozen=True)
class Surroundings:
    terms: Array  # (n,) sorted, with stop words, and 0 for punctuation
    lifts: Array  # (n, 2) the log of how much likelier a name is after the term, and before it

    def around(self, tokens: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
        """What the words before and after each stretch of tokens say for it."""
        before, after = (find(self.terms, tokens[at] >> FLAG_BITS) for at in (starts - 1, stops))
        return take(self.lifts[:, 0], before), take(self.lifts[:, 1], after)
