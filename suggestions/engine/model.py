"""A fitted model: everything that is learned ahead of a query."""

from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, Sparse, sparse
from suggestions.engine.best.knowledge import Knowledge
from suggestions.engine.snapshot import Posts
from suggestions.engine.spaces import Directions, LatentSpace
from suggestions.engine.terms import TermIndex, compact, mix_bags
from suggestions.engine.tokens import Tokens
from suggestions.engine.vocabulary import Vocabulary


@dataclass(frozen=True)
class Units:
    """What the methods compare with one another: posts, or whole blogs."""

    blogs: Array  # (n,) the id of each unit's blog
    labels: Sparse  # (n, n_tags)
    index: TermIndex
    text_space: LatentSpace
    tag_space: LatentSpace
    text_directions: Directions
    tag_directions: Directions
    lsa_rows: Array  # (n, rank) standardised positions in the text space
    cca_rows: Array  # (n, n_directions) standardised projections of the tags


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    posts: Posts
    bags: Sparse  # (n_posts, TERM_SPACE) term counts
    languages: list[str]  # Of the blogs, in the order of `by_blog.blogs`.
    by_post: Units
    by_blog: Units
    knowledge: Knowledge


def empty_model() -> Model:
    """What serves before the first fit: it knows nothing, so a blog's own layer is all there is."""
    no_ids, bags = np.zeros(0, np.int64), Tokens.of([]).bags
    space = LatentSpace(no_ids, np.zeros(0, np.float32), np.zeros((0, 2), np.float32))
    directions = Directions(np.zeros(2, np.float32), np.zeros((2, 2), np.float32))
    labels, rows = sparse([], [], [], (0, 0)), space.basis
    units = Units(
        no_ids, labels, TermIndex.of(bags), space, space, directions, directions, rows, rows
    )
    knowledge = Knowledge.of(Tokens.of([]), units.index, rows, labels, [], no_ids, [])
    return Model(Vocabulary(), Posts.of([]), bags, [], units, units, knowledge)


def tag_view(labels: Sparse, vocabulary: Vocabulary) -> Sparse:
    """(n, TERM_SPACE): each unit's tags as a bag of words; the paper's TG."""
    columns, narrow = compact(labels)
    return mix_bags(narrow, vocabulary.word_bags(columns))
