"""Evidence from the shipped statistics, which is all that a lone blog without tags has."""

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features, best_columns, cells


class GeneralEvidence:
    def __init__(self, asked: Asked) -> None:
        self.prior = asked.seen.prior
        self.profiles = self.prior.profiles.search(asked.sketches)

    def nominees(self) -> list[Array]:
        return [best_columns(self.profiles * self.prior.popularity, self.prior.common, 15)]

    def features(self, found: Candidates) -> Features:
        profile = cells(self.profiles, found.queries, found.in_common)
        return self.prior.usage.features(found.concepts) | {"profile": np.sqrt(profile)}
