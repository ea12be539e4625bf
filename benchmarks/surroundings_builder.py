"""Counting which words stand beside the mentions of a post's own tags."""

from collections.abc import Sequence

import numpy as np

from benchmarks import sets
from suggestions.engine.arrays import Sparse, find, pair_keys, row_numbers
from suggestions.engine.best.lexicon import grams_by_length
from suggestions.engine.best.surroundings import Surroundings
from suggestions.engine.model import Model
from suggestions.engine.text import FLAG_BITS
from suggestions.engine.tokens import Tokens

LEAST_BLOGS = 8
_SMOOTHING = 10  # Mentions at the usual rate that each word starts with.


def build_surroundings(model: Model, posts: Sequence[sets.Post], labels: Sparse) -> Surroundings:
    """`labels` holds the concepts of the model's posts."""
    languages = dict(zip(model.by_blog.blogs.tolist(), model.languages, strict=True))
    tokens = Tokens.of(
        (languages[sets.number(post["blog"])], post["title"], post["text"])
        for post in sorted(posts, key=sets.post_number)
    )
    words, tagged = (
        tokens.tokens >> FLAG_BITS,
        pair_keys(row_numbers(labels.indptr), labels.indices),
    )
    opens_tag, closes_tag = np.zeros((2, len(words)), bool)
    for extra, grams in enumerate(grams_by_length(words)):
        at, concepts = model.knowledge.lexicon.look_up(grams)
        at = at[find(np.sort(tagged), pair_keys(tokens.posts[at], concepts)) >= 0]
        opens_tag[at] = closes_tag[at + extra] = True

    _, blog_rows, sizes = np.unique(model.posts.blogs, return_inverse=True, return_counts=True)
    at = np.flatnonzero(tokens.is_content)
    weights = (100 / (sizes[blog_rows] + 50))[tokens.posts[at]]  # Holds prolific blogs down.
    terms, numbers = np.unique(words, return_inverse=True)
    lifts = []
    for flags, step in ((opens_tag, -1), (closes_tag, 1)):
        hits = np.bincount(numbers[at + step], weights * flags[at], len(terms))
        cases = np.bincount(numbers[at + step], weights, len(terms))
        usual = cases * hits.sum() / cases.sum()
        lifts.append(np.log((hits + _SMOOTHING) / (usual + _SMOOTHING)))
    blogs = np.bincount(np.unique(pair_keys(numbers, blog_rows[tokens.posts])) >> 32)
    common = blogs >= LEAST_BLOGS
    return Surroundings(terms[common], np.column_stack(lifts)[common].astype(np.float32))
