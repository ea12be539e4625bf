"""Evidence from word vectors: posts that mean the same, and names that fit the text or the blog."""

from itertools import pairwise

import numpy as np

from suggestions.engine.arrays import Array, unit_length
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features, best_columns
from suggestions.engine.word_vectors import embed, embed_names, word_vectors


class MeaningEvidence:
    def __init__(self, asked: Asked) -> None:
        self.seen = seen = asked.seen
        self.sketches, self.meanings = asked.sketches, embed(asked.sketches)
        self.unusual = unit_length(self.meanings - seen.texts.usual_meaning)
        cosines = (self.unusual @ seen.texts.meanings.T).take(seen.own_places, 1) * asked.visible
        near, own = cosines.clip(min=0), seen.own
        self.tables = {  # (n_queries, n_own_concepts)
            "nearest": own.most(near),
            "vote": own.share(np.square(near * near)),
            "vote_lately": own.share(near * near * near / (1 + asked.steps / 10)),
            "likeness": own.total(cosines) / (own.uses + 0.5),
        }

    def nominees(self) -> list[Array]:
        tables = [(self.meanings @ self.seen.own_names.T, 6), (self.tables["vote"], 6)]
        return [best_columns(table, self.seen.own.concepts, count) for table, count in tables]

    def features(self, found: Candidates, words: Array) -> Features:
        """`words` holds the terms of each candidate's name."""
        queries, columns = found.queries, found.in_own
        names = embed_names(words)
        closeness = np.einsum("ij,ij->i", names, self.meanings[queries])
        usual = np.bincount(queries, closeness) / np.bincount(queries).clip(min=1)
        # A blog that tags `Peru` and `Chile` is likely to tag `Bolivia`.
        kinship = names @ self.seen.own_names.T
        kinship[columns >= 0, columns[columns >= 0]] = 0
        return found.read_own(self.tables) | {
            "closeness": closeness,
            "unusual_closeness": np.einsum("ij,ij->i", names, self.unusual[queries]),
            "closeness_over_rivals": closeness - usual[queries],
            "nearest_name": kinship.max(axis=1, initial=0),
            "like_names": kinship.sum(axis=1) / (kinship.shape[1] + 3),
            **self._echoes(queries, names, words),
        }

    def _echoes(self, queries: Array, names: Array, words: Array) -> Features:
        """How near the text's other words come to each name, as `spectrum` does to `spectrometry`.
        The mean of a text's words would drown such a word."""
        terms, weights = self.sketches.indices, self.sketches.data
        vectors = unit_length(word_vectors().of(terms))
        best, loose, close, mean = np.zeros((4, len(names)), np.float32)
        candidates = pairwise(np.searchsorted(queries, np.arange(len(self.meanings) + 1)))
        for rows, entries in zip(candidates, pairwise(self.sketches.indptr), strict=True):
            at, text = slice(*rows), slice(*entries)
            is_other = (words[at].T[:, :, None] != terms[text]).all(axis=0)
            cosines, weight = names[at] @ vectors[text].T * is_other, weights[text]
            near = cosines.clip(min=0)
            squares = near * near
            best[at] = (near * np.sqrt(weight)).max(axis=1, initial=0)
            loose[at], close[at] = squares @ weight**2, squares * squares * near @ weight**2
            mean[at] = cosines @ weight / (weight.sum() + 1e-6)
        return {
            "best_echo": best,
            "loose_echoes": np.sqrt(loose),
            "close_echoes": np.sqrt(close),
            "mean_echo": mean,
        }
