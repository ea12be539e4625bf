"""A blog's view of the corpus, in concepts instead of tags."""

from functools import cached_property

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, stacked_rows, take
from suggestions.engine.best.knowledge import concept_labels
from suggestions.engine.best.lexicon import concept_of, words_of
from suggestions.engine.best.own_texts import own_texts
from suggestions.engine.best.prior import Prior
from suggestions.engine.terms import compact
from suggestions.engine.view import BlogView
from suggestions.engine.word_vectors import embed_names


class Labels:
    """The concepts of some of the pool's posts, oldest first. Undated ones count as the newest."""

    def __init__(self, labels: Sparse, rows: Array, days: Array) -> None:
        days = np.where(np.isnan(days), np.nanmax(days, initial=0), days)
        self.order = np.argsort(days, kind="stable")
        self.rows, self.days = rows[self.order], days[self.order]
        self.concepts, self.by_post = compact(labels[self.rows])
        self.by_tag = self.by_post.T.tocsr()
        self.uses = self.by_tag.sum(axis=1)

    def posts_with(self, concept: int) -> Array:
        """Their places in `rows`."""
        start, stop = (self.concepts.searchsorted(concept, side) for side in ("left", "right"))
        return self.by_tag.indices[self.by_tag.indptr[start] : self.by_tag.indptr[stop]]

    # These three turn (n, n_posts) weights of the posts into (n, n_concepts) ones of their tags.

    def total(self, weights: Array) -> Array:
        return (self.by_tag @ weights.T).T

    def share(self, weights: Array) -> Array:
        return np.sqrt(self.total(weights) / weights.sum(axis=1, keepdims=True).clip(min=1e-6))

    def most(self, weights: Array) -> Array:
        by_use = weights.take(self.by_tag.indices, 1)
        return np.maximum.reduceat(by_use, self.by_tag.indptr[:-1], axis=1)


class Perspective:
    def __init__(self, view: BlogView, prior: Prior) -> None:
        self.view, self.prior = view, prior
        layer, pool, keys = view.layer, view.posts, view.vocabulary.keys
        self.knowledge = knowledge = view.model.knowledge
        self.texts = own_texts(layer)

        # The blog's own tags are read in its own language, whatever the model made of them.
        self.tag_concepts = np.zeros(pool.labels.shape[1], np.int32)
        self.tag_concepts[: len(knowledge.tag_concepts)] = knowledge.tag_concepts
        ours = [*view.own_tags, *range(len(knowledge.tag_concepts), len(self.tag_concepts))]
        self.tag_concepts[ours] = [concept_of(keys[tag], layer.analyzer) for tag in ours]
        unknown = find(knowledge.lexicon.concepts, self.tag_concepts[ours]) < 0
        new_keys = frozenset(keys[tag] for tag, new in zip(ours, unknown, strict=True) if new)
        lexicon, (known, new) = self.texts.new_tags(new_keys)
        self.lexicons = [lexicon, knowledge.lexicon, prior.lexicon]
        self.labels = concept_labels(pool.labels, self.tag_concepts)

        tagged = np.flatnonzero(pool.tagged[layer.rows])
        self.own = Labels(self.labels, layer.rows[tagged], layer.posts.days[tagged])
        self.own_places = tagged[self.own.order]  # Among all the blog's posts.
        mentions = known.rows(self.own.concepts) + new.rows(self.own.concepts)
        self.own_mentions = mentions[:, self.own_places]  # (n_own_concepts, n_own) emphasis
        others = np.flatnonzero(pool.tagged & (pool.blogs != layer.blog))
        self.others = Labels(self.labels, others, view.model.posts.days[others])
        self.other_blogs = len(set(pool.blogs[others].tolist()))

    @cached_property
    def live(self) -> tuple[Array, Array]:
        """The concepts that visible posts carry, and the most used tag of each."""
        uses = np.bincount(self.view.posts.labels.indices, minlength=len(self.tag_concepts))
        tags = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
        concepts, first = np.unique(self.tag_concepts[tags], return_index=True)
        return concepts, tags[first]

    def live_tags(self, concepts: Array) -> Array:
        """The most used tag of each, or -1 if no visible post carries it."""
        return take(self.live[1], find(self.live[0], concepts), -1)

    @cached_property
    def own_spellings(self) -> dict[int, list[int]]:
        """The blog's tags for each of its concepts, the most used first, less banned ones."""
        spellings: dict[int, list[int]] = {}
        for tag, _ in self.view.own_tags.most_common():
            if not (self.view.wishes.never and self.view.is_banned(self.view.vocabulary.keys[tag])):
                spellings.setdefault(int(self.tag_concepts[tag]), []).append(tag)
        return spellings

    @cached_property
    def own_names(self) -> Array:
        """The word vector of each of the blog's concepts."""
        return embed_names(words_of(self.own.concepts, self.lexicons))

    @cached_property
    def rejections(self) -> tuple[Array, Array]:
        """The pool row and the concept of each rejection."""
        layer, rejections = self.view.layer, self.view.wishes.rejections
        places = find(layer.posts.ids, np.array([post for post, _ in rejections], np.int64))
        concepts = np.array([concept_of(name, layer.analyzer) for _, name in rejections], np.int32)
        return layer.rows[places[places >= 0]], concepts[places >= 0]

    def is_known(self, concepts: Array) -> Array:
        """Whether each is a tag anywhere that this blog may see."""
        return find(self._known, concepts) >= 0

    @cached_property
    def _known(self) -> Array:
        return np.sort(np.concatenate([self.live[0], self.prior.lexicon.concepts]))

    def sketches_of(self, rows: Array) -> Sparse:
        return stacked_rows(self.knowledge.sketches.vectors, self.texts.sketches.vectors, rows)
