"""The pairs of query and concept that Best ranks, and where each concept is known."""

import numpy as np

from suggestions.engine.arrays import Array, find
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.pairs import Features, cells, group


class Candidates:
    """Every array is (n_candidates,), and a place is -1 where the concept is missing."""

    def __init__(self, asked: Asked, nominees: list[Array]) -> None:
        seen, keys = asked.seen, group(np.concatenate(nominees))[0]
        self.pairs = keys[(find(asked.present, keys) < 0) & (find(asked.rejected, keys) < 0)]
        self.queries, self.concepts = self.pairs >> 32, self.pairs & 0xFFFFFFFF
        distinct, inverse = np.unique(self.concepts, return_inverse=True)
        self.in_own = find(seen.own.concepts, distinct)[inverse]
        self.in_others = find(seen.others.concepts, distinct)[inverse]
        self.in_common = find(seen.prior.common, distinct)[inverse]
        self.tags = seen.live_tags(distinct)[inverse]

    def __len__(self) -> int:
        return len(self.pairs)

    def read_own(self, tables: Features) -> Features:
        """Their cells in tables of (n_queries, n_own_concepts)."""
        return {name: cells(table, self.queries, self.in_own) for name, table in tables.items()}
