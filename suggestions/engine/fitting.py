"""From a snapshot of the corpus to a model."""

from collections.abc import Iterator

import numpy as np

from suggestions.engine.arrays import Array, Sparse, sparse, standardise
from suggestions.engine.best.knowledge import Knowledge
from suggestions.engine.decomposition import fit_cca, fit_latent_space
from suggestions.engine.fit_config import DEFAULT_FIT, FitConfig
from suggestions.engine.model import Model, Units, tag_view
from suggestions.engine.snapshot import Snapshot
from suggestions.engine.terms import TermIndex, mix_bags
from suggestions.engine.tokens import Tokens
from suggestions.engine.vocabulary import Taggings, Vocabulary
from tagger_site.progress import Report

_SMALL_CORPUS = 1000


def fit(
    snapshot: Snapshot, config: FitConfig = DEFAULT_FIT, report: Report = lambda *_: None
) -> Model:
    """Fit every method, for posts and for whole blogs. An empty snapshot is fine."""
    posts = snapshot.posts
    blog_ids, blog_rows = np.unique(posts.blogs, return_inverse=True)
    languages = [snapshot.language(blog) for blog in blog_ids.tolist()]

    def texts() -> Iterator[tuple[str, str, str]]:
        for row, (title, text) in enumerate(snapshot.read_texts(posts.ids.tolist())):
            if row % 1000 == 0:
                report(0.4 * row / len(posts), "Reading posts")
            yield languages[blog_rows[row]], title, text

    tokens = Tokens.of(texts())
    bags = tokens.bags
    vocabulary, taggings = Vocabulary(), Taggings(snapshot.taggings)
    vocabulary.adopt_spellings(taggings)

    report(0.4, "Learning from posts")
    labels = vocabulary.post_labels(posts.ids, taggings)
    by_post = _fit_units(posts.blogs, bags, labels, vocabulary, config)

    report(0.75, "Finding where tags are mentioned")
    knowledge = Knowledge.of(
        tokens, by_post.index, by_post.lsa_rows, labels, vocabulary.keys, blog_rows, languages
    )

    report(0.9, "Learning from whole blogs")
    membership = sparse(blog_rows, np.arange(len(posts)), 1, (len(blog_ids), len(posts)))
    labels = vocabulary.blog_labels(blog_ids, taggings)
    by_blog = _fit_units(blog_ids, mix_bags(membership, bags), labels, vocabulary, config)
    return Model(vocabulary, posts, bags, languages, by_post, by_blog, knowledge)


def _fit_units(
    blogs: Array, bags: Sparse, labels: Sparse, vocabulary: Vocabulary, config: FitConfig
) -> Units:
    text_space, text = fit_latent_space(bags, config.text_rank)
    tag_space, tags = fit_latent_space(tag_view(labels, vocabulary), config.tag_rank)
    paired = text.any(axis=1) & tags.any(axis=1)
    # With about as many dimensions as units, CCA would just memorise which tags go with which
    # text, so the ridge grows as the corpus shrinks.
    ridge = config.ridge * max(1, _SMALL_CORPUS / max(paired.sum(), 1))
    text_directions, tag_directions, _ = fit_cca(
        text[paired], tags[paired], config.directions, ridge
    )
    return Units(
        blogs=blogs,
        labels=labels,
        index=TermIndex.of(bags),
        text_space=text_space,
        tag_space=tag_space,
        text_directions=text_directions,
        tag_directions=tag_directions,
        lsa_rows=standardise(text),
        cca_rows=standardise(tag_directions.project(tags)),
    )
