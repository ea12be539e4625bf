"""Candidates for a whole blog, and their features: what its posts would be tagged with, and what
blogs with like texts and like tags use."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from suggestions.engine.arrays import Array, present
from suggestions.engine.best.method import WORTH_A_LOOK
from suggestions.engine.best.pairs import Features
from suggestions.engine.pool import Batch, Pool
from suggestions.engine.snapshot import Result, Suggestion
from suggestions.engine.terms import inverse_frequency, term_idf, tf_idf
from suggestions.engine.view import BlogView
from suggestions.engine.votes import vote

_NEIGHBOURS, _QUOTA = 50, 40
_NOMINATING = ("like_text", "like_tags", "like_both", "company")
_FROM_POSTS = ("expected", "offered", "named")


class BlogEvidence:
    """`sample` holds Best's results for some of the blog's posts. Candidates go by twin key."""

    def __init__(self, view: BlogView, sample: Sequence[Result]) -> None:
        self.view = view
        twin_key, names = view.layer.analyzer.twin_key, view.vocabulary.names
        self._tallies: dict[str, dict[str, float]] = defaultdict(Counter)  # type: ignore[arg-type]
        found: dict[str, Suggestion] = {}
        for one in (one for result in sample for one in result.suggestions):
            found.setdefault(twin := twin_key(one.name), one)
            for name, value in zip(_FROM_POSTS, (one.score, 1, bool(one.mentions)), strict=True):
                self._tallies[name][twin] += value / len(sample)
            self._tallies["fitting"][twin] += min(one.score / WORTH_A_LOOK, 1) ** 2 / len(sample)

        tables = _crowd(view.blogs)
        leading = [np.argsort(-tables[name])[:_QUOTA] for name in _NOMINATING]
        nominated = {
            twin_key(names[tag])
            for name, tags in zip(_NOMINATING, leading, strict=True)
            for tag in tags[tables[name][tags] > 0].tolist()
        }
        users = tables["users"]
        for tag in np.argsort(-users, kind="stable")[: np.count_nonzero(users)].tolist():
            if (twin := twin_key(names[tag])) in nominated or twin in found:
                found.setdefault(twin, Suggestion(view.style.cased(names[tag]), 0, borrowed=True))
                for name, scores in tables.items():
                    self._tallies[name][twin] += scores[tag]
        self.found = {
            twin: Suggestion(
                one.name,
                0,
                votes=min(int(self._tallies["votes"][twin]), _NEIGHBOURS),
                borrowed=one.borrowed,
                fitting_share=self._tallies["fitting"][twin],
            )
            for twin, one in found.items()
            if twin not in view.own_twins
        }

    def features(self) -> Features:
        view, terms = self.view, self.view.layer.analyzer.terms
        table = {
            name: np.array([self._tallies[name][twin] for twin in self.found], float)
            for name in (*_FROM_POSTS, *_NOMINATING, "users")
        }
        features = {name: np.sqrt(column) for name, column in table.items()}
        features |= {
            f"log_{name}": np.log(table[name] + 1e-3) for name in ("expected", "like_both")
        }
        features["users"] = np.log1p(table["users"])

        in_tags = {term for tag in view.own_tags for term in terms(view.vocabulary.keys[tag])}
        bag, posts = view.layer.whole.bags, len(view.layer.posts)
        rates = Counter(dict(zip(bag.indices.tolist(), (bag.data / posts).tolist(), strict=True)))
        names = [terms(one.name) or [0] for one in self.found.values()]
        features["in_tags"] = np.array([len(in_tags & {*words}) / len(words) for words in names])
        features["in_text"] = np.log1p([min(rates[word] for word in words) for words in names])
        features["words"] = np.log(list(map(len, names)))
        blogs = min(view.blogs.tagged[:-1].sum(), 2000)
        sizes = {"posts": min(posts, 120), "own_tags": min(len(view.own_tags), 200), "blogs": blogs}
        return features | {name: np.full(len(names), np.log1p(n)) for name, n in sizes.items()}


def _crowd(pool: Pool) -> dict[str, Array]:
    """For each tag, the ways in which the other blogs speak for it."""
    index, bags, others = pool.units.index, pool.added.bags, present(pool.labels[:-1])
    width, own = others.shape[1], present(pool.own_labels).toarray()[0]
    users = np.bincount(others.indices, minlength=width)
    rarity = inverse_frequency(users, index.size) ** 2
    by_text = index.postings.search(tf_idf(bags, term_idf([index], bags.indices)))[0]
    by_tags = others @ (own * rarity) / np.sqrt((others @ rarity) * (own @ rarity)).clip(min=1e-6)
    tables = {
        "users": users,
        "company": others @ (own / (users + 1) / max(own.sum(), 1)) @ others,
    }
    likeness = {"like_text": by_text, "like_tags": by_tags, "like_both": by_text + by_tags / 4}
    for name, cosines in likeness.items():
        asking = Batch(bags, [[]], pool.own_rows)
        near = pool.nearest(asking, np.append(cosines, 0)[None], _NEIGHBOURS)
        weights = near.similarities**2
        counted = vote(pool, near, weights / weights.sum().clip(min=1e-9))
        tables[name] = np.bincount(counted.tags, counted.scores, width)
    return tables | {"votes": np.bincount(counted.tags, counted.votes, width)}
