"""Evidence from how the blog has tagged its other posts."""

import numpy as np

from suggestions.engine.arrays import Array, present
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features, best_columns


class HabitEvidence:
    """Every table here is (n_queries, n_own_concepts). Nearness in time looks both ways, since
    the post under review may be from the middle of the archive."""

    def __init__(self, asked: Asked) -> None:
        seen, visible = asked.seen, asked.visible.astype(np.float32)
        self.concepts = seen.own.concepts
        by_tag = seen.own.by_tag
        places = np.arange(len(seen.own.days), dtype=np.float32)
        days = np.abs(seen.own.days - asked.days[:, None]).astype(np.float32)
        steps, similar = asked.steps, asked.own_similarities
        total, share, most = seen.own.total, seen.own.share, seen.own.most

        recent = {span: np.exp(-steps / span) * visible for span in (1, 4, 15, 60)}
        uses = total(visible)
        mentions = present(seen.own_mentions)
        both = mentions * by_tag
        named, hits = visible @ mentions.T, visible @ both.T
        lately = recent[60] + visible / 100
        named_lately, hits_lately = lately @ mentions.T, lately @ both.T
        used = uses > 0
        around = visible / (1 + days / 200)
        own_lengths = seen.texts.lengths[seen.own_places]
        lengths = np.log((own_lengths + 5) / (asked.tokens.bags.sum(axis=1)[:, None] + 5))
        same_weekday = seen.own.days // 1 % 7 == asked.days[:, None] // 1 % 7
        self.tables = {
            "used": used,
            "uses": np.log1p(uses),
            "share": share(visible),
            "share_of_all": np.sqrt(uses / (1 + len(seen.view.layer.posts))),
            **{f"last_{span}": share(weights) for span, weights in recent.items()},
            "days_near": most(visible / np.log(3 + days)),
            "steps_near": most(visible / np.log(3 + steps)),
            "nearest": np.sqrt(most(similar)),
            "nearest_lately": np.sqrt(most(similar / (1 + steps / 15))),
            "likeness": np.sqrt(total(similar) / (uses + 0.5)),
            "vote": share(similar**2),
            "sharp_vote": share(similar**4),
            "vote_lately": share(similar**2 / (1 + steps / 8)),
            "around": share(around),
            "same_length": share(around * np.exp(-3 * np.abs(lengths))),
            "same_weekday": share(around * (same_weekday + np.float32(0.05))),
            "mentions": np.log1p(named) * used,
            "tagness": np.sqrt((hits + 0.1) / (named + 1)) * used,
            "tagness_lately": np.sqrt((hits_lately + 0.05) / (named_lately + 0.5)) * used,
            "literal": (hits + 0.5) / (uses + 1) * used,
            "unnamed_share": np.sqrt((uses - hits).clip(0) / (1 + len(places) - named)),
            "unnamed_lately": np.sqrt(
                (total(lately) - hits_lately).clip(0)
                / (0.5 + lately.sum(axis=1, keepdims=True) - named_lately)
            ),
        }

        def mean_per_post(values: Array) -> Array:
            weights = recent[15]
            return weights @ values.astype(np.float32) / weights.sum(axis=1).clip(min=1e-6)

        firsts = np.bincount(by_tag.indices[by_tag.indptr[:-1]], minlength=len(places))
        size = mean_per_post(np.diff(seen.own.by_post.indptr))
        tagged_share = visible.sum(axis=1) / (1 + len(seen.view.layer.posts))
        self.blog = {
            "posts": np.log1p(visible.sum(axis=1)),
            # A blog that is tagged one tag at a time has few tags, none rare, and many bare posts.
            "tagged_share": tagged_share,
            "tags": np.log1p(used.sum(axis=1)),
            "posts_per_tag": np.log1p(uses.sum(axis=1) / (1 + used.sum(axis=1)))
            * (1 - tagged_share),
            "rare_tags": (used & (uses <= 1)).sum(axis=1) / (1 + used.sum(axis=1)),
            "tags_per_post": np.log1p(size),
            "novelty": mean_per_post(firsts) / size.clip(min=1),
            "literal_tags": mean_per_post(both.sum(axis=0)) / size.clip(min=1),
            "silence": np.log1p(np.where(visible, days, 3000).min(axis=1, initial=3000)),
            "archive": np.log1p((visible * (places >= asked.places[:, None])).sum(axis=1)).clip(
                max=2
            ),
        }

    def nominees(self) -> list[Array]:
        quotas = {"last_4": 8, "last_60": 15, "vote_lately": 10, "likeness": 8}
        return [best_columns(self.tables[name], self.concepts, n) for name, n in quotas.items()]

    def features(self, found: Candidates) -> Features:
        of_blog = {name: values[found.queries] for name, values in self.blog.items()}
        return found.read_own(self.tables) | of_blog
