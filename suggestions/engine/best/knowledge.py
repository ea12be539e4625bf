"""What Best learns from a corpus ahead of a query."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, Sparse, renumber_columns, row_numbers, with_values
from suggestions.engine.best.lexicon import CONCEPT_SPACE, Lexicon, concept_of, mentioned
from suggestions.engine.best.sketches import Sketches
from suggestions.engine.terms import TermIndex
from suggestions.engine.text import analyzer
from suggestions.engine.tokens import Tokens


def concept_labels(labels: Sparse, tag_concepts: Array) -> Sparse:
    """(n_posts, CONCEPT_SPACE): the labels with each tag's twins merged."""
    merged = renumber_columns(labels, tag_concepts[labels.indices], CONCEPT_SPACE)
    merged.sum_duplicates()
    return with_values(merged, merged.data.clip(max=1))


@dataclass(frozen=True)
class Knowledge:
    tag_concepts: Array  # (n_tags,)
    lexicon: Lexicon
    mentions: Sparse  # (n_posts, CONCEPT_SPACE)
    sketches: Sketches
    lsa_precision: Array  # (rank, rank): (LᵀL + I)⁻¹ for the posts' rows L in LSA's space

    @classmethod
    def of(
        cls,
        tokens: Tokens,
        index: TermIndex,
        lsa_rows: Array,
        labels: Sparse,
        keys: Sequence[str],
        blog_rows: Array,
        languages: Sequence[str],
    ) -> "Knowledge":
        """`blog_rows` gives each post's blog as a place in `languages`."""
        users = blog_rows[row_numbers(labels.indptr)].tolist()
        uses = dict.fromkeys(
            zip(labels.indices.tolist(), map(languages.__getitem__, users), strict=True)
        )
        spoken = dict(reversed(uses))
        tag_concepts = np.array(
            [concept_of(key, analyzer(spoken.get(tag, "english"))) for tag, key in enumerate(keys)],
            np.int32,
        )
        lexicon = Lexicon.of((keys[tag], analyzer(language)) for tag, language in uses)
        mentions = mentioned(tokens, lexicon)
        sketches = Sketches.of(tokens, [index])
        precision = np.linalg.inv(
            lsa_rows.T @ lsa_rows + np.eye(lsa_rows.shape[1], dtype=np.float32)
        )
        return cls(tag_concepts, lexicon, mentions, sketches, precision)
