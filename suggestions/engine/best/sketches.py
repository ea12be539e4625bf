"""A post's sketch: its most telling terms. Comparing sketches is both faster and more accurate
than comparing whole texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Sparse, largest_per_row, unit_rows, with_values
from suggestions.engine.terms import Postings, TermIndex, compact, term_idf
from suggestions.engine.tokens import Tokens

SKETCH_TERMS = 80


def sketch(tokens: Tokens, indexes: Sequence[TermIndex]) -> Sparse:
    """(n_posts, TERM_SPACE) unit rows."""
    terms, narrow = compact(tokens.emphasis)
    weights = narrow.data ** np.float32(0.75) * term_idf(indexes, terms)[narrow.indices]
    return unit_rows(largest_per_row(with_values(tokens.emphasis, weights), SKETCH_TERMS, weights))


@dataclass(frozen=True)
class Sketches:
    vectors: Sparse
    postings: Postings

    @classmethod
    def of(cls, tokens: Tokens, indexes: Sequence[TermIndex]) -> "Sketches":
        vectors = sketch(tokens, indexes)
        return cls(vectors, Postings.of(vectors))
