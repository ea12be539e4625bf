"""Building the general statistics that ship with Best. They hold numbers and tag names only."""

from collections.abc import Sequence

import numpy as np

from benchmarks import sets
from benchmarks.surroundings_builder import build_surroundings
from suggestions.engine.arrays import (
    Array,
    Sparse,
    find,
    largest_per_row,
    present,
    row_numbers,
    sparse,
    unit_rows,
    with_values,
)
from suggestions.engine.best.knowledge import concept_labels
from suggestions.engine.best.prior import Prior
from suggestions.engine.best.usage import Usage
from suggestions.engine.fit_config import FitConfig
from suggestions.engine.fitting import fit
from suggestions.engine.model import Model
from suggestions.engine.terms import Postings, mix_bags, select_terms

# Best never uses CCA, and uses LSA only to learn from other blogs.
WITHOUT_CCA = FitConfig(tag_rank=2, directions=2)
WITHOUT_SPACES = FitConfig(text_rank=2, tag_rank=2, directions=2)
LEAST_BLOGS = 2  # A name that only one blog uses may be personal, and is not shipped.
LEAST_BLOGS_OF_TERM = 3
PROFILE_TERMS = 150


def build_prior(posts: Sequence[sets.Post]) -> Prior:
    model = fit(sets.snapshot(posts), WITHOUT_SPACES)
    knowledge = model.knowledge
    labels = concept_labels(model.by_post.labels, knowledge.tag_concepts)
    usage = Usage.of(
        labels, knowledge.mentions, np.unique(model.posts.blogs, return_inverse=True)[1]
    )
    common = usage.concepts[usage.sums[:, 0] >= LEAST_BLOGS]
    index = model.by_blog.index
    terms = index.postings.terms[index.holders >= LEAST_BLOGS_OF_TERM]
    return Prior(
        lexicon=knowledge.lexicon,
        usage=usage,
        common=common,
        names=_names(model, common),
        profiles=_profiles(model, select_terms(labels, common), terms),
        terms=terms,
        term_facts=_term_facts(model, labels, terms),
        surroundings=build_surroundings(model, posts, labels),
    )


def _names(model: Model, common: Array) -> list[str]:
    """For each concept, the spelling that the most blogs use."""
    blogs = np.bincount(model.by_blog.labels.indices, minlength=len(model.vocabulary))
    tags = np.argsort(blogs, kind="stable").tolist()
    names = {model.knowledge.tag_concepts[tag]: model.vocabulary.names[tag] for tag in tags}
    return [names[concept] for concept in common]


def _profiles(model: Model, labels: Sparse, terms: Array) -> Postings:
    """The mean sketch of each tag's posts, with each blog's part held down by its size."""
    by_tag = labels.T.tocsr()
    pairs = row_numbers(by_tag.indptr).astype(np.int64) << 32 | model.posts.blogs[by_tag.indices]
    _, pair, sizes = np.unique(pairs, return_inverse=True, return_counts=True)
    means = mix_bags(with_values(by_tag, 1 / (sizes[pair] + 2)), model.knowledge.sketches.vectors)
    weights = means.data * (find(terms, means.indices) >= 0)
    profiles = unit_rows(largest_per_row(with_values(means, weights), PROFILE_TERMS, weights))
    profiles.eliminate_zeros()
    return Postings.of(profiles)


def _term_facts(model: Model, labels: Sparse, terms: Array) -> Array:
    """How common each term is, how it bunches in a post, and how often it is part of a tag."""
    _, blog_rows, sizes = np.unique(model.posts.blogs, return_inverse=True, return_counts=True)
    weights = (100 / (sizes[blog_rows] + 50)).astype(np.float32)
    counts = select_terms(model.bags, terms)
    holders = weights @ present(counts)
    lexicon = model.knowledge.lexicon
    rows, places = np.nonzero(lexicon.words)
    columns = find(terms, lexicon.words[rows, places])
    spelled = sparse(rows[columns >= 0], columns[columns >= 0], 1, (len(lexicon.words), len(terms)))
    in_tags = present(select_terms(labels, lexicon.concepts) @ spelled) * present(counts)
    bunching = weights @ with_values(counts, np.log(counts.data)) / holders
    facts = [np.log1p(holders), bunching, np.sqrt(weights @ in_tags / (holders + 3))]
    return np.column_stack(facts).astype(np.float32)
