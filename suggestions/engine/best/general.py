"""Evidence from the shipped statistics, which is all that a lone blog without tags has."""

import numpy as np

from suggestions.engine.arrays import Array, find, sparse
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.lexicon import words_of
from suggestions.engine.best.pairs import Features, best_columns, cells
from suggestions.engine.text import TERM_SPACE


class GeneralEvidence:
    def __init__(self, asked: Asked) -> None:
        self.seen, self.prior = asked.seen, asked.seen.prior
        self.profiles = self.prior.profiles.search(asked.sketches)
        self.meanings = self.prior.embed(asked.sketches)

    def nominees(self) -> list[Array]:
        prior, own = self.prior, self.seen.own.concepts
        popularity = prior.usage.features(prior.common)["blogs"]
        own_names = self._embed_names(words_of(own, self.seen.lexicons))
        return [
            best_columns(self.profiles * popularity, prior.common, 15),
            best_columns(self.meanings @ own_names.T, own, 6),
        ]

    def features(self, pairs: Array) -> Features:
        concepts = pairs & 0xFFFFFFFF
        profile = cells(self.profiles, pairs >> 32, find(self.prior.common, concepts))
        return self.prior.usage.features(concepts) | {"profile": np.sqrt(profile)}

    def meaning_features(self, queries: Array, words: Array) -> Features:
        """How close each candidate's name is to the text, by word vectors."""
        names = self._embed_names(words)
        closeness = np.einsum("ij,ij->i", names, self.meanings[queries])
        return {"closeness": closeness, "known": closeness != 0}

    def _embed_names(self, words: Array) -> Array:
        rows, places = np.nonzero(words)
        return self.prior.embed(sparse(rows, words[rows, places], 1, (len(words), TERM_SPACE)))
