"""Evidence from the other blogs as a whole, which counts most where they share a vocabulary."""

import numpy as np

from suggestions.engine.arrays import Array, find, standardise, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features, best_columns, cells, signed_root

_WINDOWS = (50, 400)  # Posts on either side of the query's date.


class CrowdEvidence:
    """Every table here is (n_queries, n_concepts of the others)."""

    def __init__(self, asked: Asked) -> None:
        seen = asked.seen
        self.others = others = seen.others
        labels, units = others.by_post, seen.view.model.by_post
        places = np.searchsorted(others.days, asked.days)

        def share_around(place: int, reach: int) -> Array:
            start, stop = max(place - reach, 0), min(place + reach, len(others.rows))
            used = labels.indices[labels.indptr[start] : labels.indptr[stop]]
            return np.bincount(used, minlength=labels.shape[1]) / max(stop - start, 1)

        self.trends = {
            reach: np.array([share_around(place, reach) for place in places.tolist()], np.float32)
            for reach in _WINDOWS
        }
        # Ridge regression from LSA's space to the tags, written as a weight for each post so
        # that it reads the tags as they are now.
        text = standardise(units.text_space.project(asked.tokens.bags))
        weights = text @ seen.knowledge.lsa_precision @ units.lsa_rows.T
        self.themes = np.ascontiguousarray(others.total(weights.take(others.rows, 1)))

        in_common = take(np.log1p(others.uses), find(others.concepts, seen.own.concepts))
        edges = np.concatenate([[-np.inf], others.days, [np.inf]])
        gaps = np.minimum(asked.days - edges[places], edges[places + 1] - asked.days)
        self.silence = np.log1p(gaps.clip(max=3000))
        self.corpus = {
            "posts": min(np.log1p(len(others.rows)), 8),
            "blogs": min(np.log1p(seen.other_blogs), 6),
            "tags_per_post": np.log1p(labels.nnz / max(len(others.rows), 1)),
            "shared_vocabulary": seen.own.uses @ in_common / (1 + seen.own.uses.sum()),
        }

    def nominees(self) -> list[Array]:
        tables = [(self.trends[_WINDOWS[-1]], 8), (self.themes, 12)]
        return [best_columns(table, self.others.concepts, count) for table, count in tables]

    def features(self, found: Candidates) -> Features:
        queries, columns = found.queries, found.in_others
        tables = {f"trend_{reach}": table for reach, table in self.trends.items()}
        tables["themes"] = self.themes
        features = {name: signed_root(cells(one, queries, columns)) for name, one in tables.items()}
        features["silence"] = self.silence[queries]
        features["uses"] = np.log1p(take(self.others.uses, columns))
        return features | {name: np.full(len(found), value) for name, value in self.corpus.items()}
