"""What ships with the product: general statistics of tags and words."""

from dataclasses import dataclass
from functools import cached_property

from suggestions.engine.arrays import Array, find, take
from suggestions.engine.best.lexicon import Lexicon
from suggestions.engine.best.surroundings import Surroundings
from suggestions.engine.best.usage import Usage
from suggestions.engine.terms import Postings


@dataclass(frozen=True, eq=False)
class Prior:
    lexicon: Lexicon
    usage: Usage
    common: Array  # (n_common,) sorted: the concepts that several blogs use
    names: list[str]  # of each common concept
    profiles: Postings  # (n_common,) bags: the terms typical of posts with each
    terms: Array  # (n_terms,) sorted
    term_facts: Array  # (n_terms, 3) how common, how bunched within a post, how often in a tag
    surroundings: Surroundings

    @cached_property
    def popularity(self) -> Array:
        """(n_common,) grows with the number of blogs that use each."""
        return self.usage.features(self.common)["blogs"]

    def facts(self, terms: Array) -> Array:
        return take(self.term_facts, find(self.terms, terms))
