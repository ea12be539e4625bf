"""A batch of queries, analysed once for all of Best's evidence."""

from collections.abc import Sequence

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.lexicon import concept_of
from suggestions.engine.best.perspective import Perspective
from suggestions.engine.best.sketches import sketch
from suggestions.engine.snapshot import Query
from suggestions.engine.tokens import Tokens


class Asked:
    def __init__(self, seen: Perspective, queries: Sequence[Query]) -> None:
        self.seen, self.queries = seen, queries
        layer = seen.view.layer
        self.readings = layer.read(queries)
        self.tokens = Tokens.joined(self.readings)
        self.sketches = sketch(self.tokens, layer.added.indexes)
        indexed = (seen.knowledge.sketches, seen.texts.sketches)
        # (n, n_rows) cosines with every post of the pool
        self.similarities = np.hstack([one.postings.search(self.sketches) for one in indexed])
        # (n, n_own) false where one of the blog's tagged posts is the query itself
        self.visible = seen.own.rows != layer.rows_of(queries)[:, None]
        self.own_similarities = self.similarities.take(seen.own.rows, 1) * self.visible
        self._weigh_categories()
        # A post with no date is being written now.
        now = (seen.own.days if len(seen.own.days) else seen.others.days).max(initial=0)
        days = np.array([query.day for query in queries], float)
        self.dated, self.days = ~np.isnan(days), np.nan_to_num(days, nan=now + 7)
        self.places = np.searchsorted(seen.own.days, self.days, side="right")  # Among own posts.
        self.steps = np.abs(  # (n, n_own) how many of the blog's tagged posts lie between
            np.arange(0.5, len(seen.own.days), dtype=np.float32)
            - self.places[:, None].astype(np.float32)
        ) - np.float32(0.5)
        self.present = self._pairs([query.tags for query in queries])
        self.rejected = self._pairs([query.rejected for query in queries])

    def __len__(self) -> int:
        return len(self.queries)

    def _weigh_categories(self) -> None:
        """Posts in other categories count as less similar."""
        seen = self.seen
        for number, query in enumerate(self.queries):
            shared = np.zeros(len(seen.texts.lengths), np.float32)
            for name in query.categories:
                shared[seen.texts.by_category.get(name, [])] += 1 / len(query.categories)
            if shared.any():
                self.own_similarities[number] *= 0.4 + 0.6 * shared[seen.own_places]

    def _pairs(self, names: Sequence[Sequence[str]]) -> Array:
        analyzer = self.seen.view.layer.analyzer
        keys = {n << 32 | concept_of(name, analyzer) for n, own in enumerate(names) for name in own}
        return np.array(sorted(keys), np.int64)
