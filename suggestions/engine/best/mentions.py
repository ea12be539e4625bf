"""Evidence from the text's own words: the tags that it names, and phrases that could be tags."""

import numpy as np

from suggestions.engine.arrays import Array, find, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.lexicon import MAX_WORDS
from suggestions.engine.best.occurrences import find_occurrences
from suggestions.engine.best.pairs import Features, Table, best_pairs
from suggestions.engine.text import CAPITAL, FLAG_BITS

_NOWHERE = 10**6  # The first place in the text of what only the title names.


class MentionEvidence:
    def __init__(self, asked: Asked) -> None:
        self.seen, self.tokens = asked.seen, asked.tokens
        found, tokens = find_occurrences(asked), asked.tokens
        at, after, queries = found.at, found.at + found.lengths, found.keys >> 32
        places = tokens.places(at)
        in_text = places >= 0
        size = (np.diff(tokens.offsets) - tokens.title_lengths)[queries]
        in_title = found.most(~in_text)
        first = found.least(np.where(in_text, places, _NOWHERE))
        # The occurrence to quote: the first in the text, where capitals mean something.
        quoted = found.least((at + ~in_text * 2**32) * 8 + found.lengths)
        start, length = quoted // 8 % 2**32, quoted % 8
        capitals = tokens.tokens[at] & tokens.tokens[after - 1] & CAPITAL > 0
        left, right = asked.seen.prior.surroundings.around(tokens.tokens, at, after)
        columns = {
            "count": np.log1p(found.counts),
            "emphasis": np.log1p(np.add.reduceat(tokens.weights(at), found.starts) / 8),
            "density": np.sqrt(found.counts / (size + 30)),
            "in_title": in_title,
            "title_share": in_title * length / tokens.title_lengths[queries],
            "opens_title": found.least(at) == tokens.offsets[queries],
            "early": 1 / np.log(3 + first) * (first < _NOWHERE),
            "spread": (found.most(places) - first).clip(min=0) / size,
            "capitals": found.share(capitals & in_text & (tokens.tokens[at - 1] > 0)),
            "free_left": found.share(~tokens.is_content[at - 1]),
            "free_right": found.share(~tokens.is_content[after]),
            "word_before": found.share(left),
            "word_after": found.share(right),
            "best_surroundings": found.most(left + right),
            "surroundings": np.log1p(np.add.reduceat(np.exp(left + right), found.starts)),
            "words": length,
            "fragment": found.fragments(),
        }
        self.table = Table(found.keys, columns)
        self.always_capital = found.least(tokens.tokens[at] & CAPITAL) > 0
        self.counts, self.starts, self.lengths = found.counts, start, length
        offsets = np.arange(MAX_WORDS)
        words = tokens.tokens.take(start[:, None] + offsets, mode="clip") >> FLAG_BITS
        self.words = (words * (offsets < length[:, None])).astype(np.int32)

    def nominees(self) -> list[Array]:
        seen, keys, columns = self.seen, self.table.keys, self.table.columns
        concepts = keys & 0xFFFFFFFF
        salience = columns["count"] + 2 * columns["in_title"] + 2 * columns["early"]
        own = find(seen.own.concepts, concepts) >= 0
        tagness = seen.prior.usage.features(concepts)["tagness_by_blog"]
        tagness += 0.05 * np.log1p(take(seen.others.uses, find(seen.others.concepts, concepts)))
        rarity = 1 / (2 + seen.prior.facts(self.words[:, 0])[:, 0])
        rarity = np.maximum(rarity, (self.lengths > 1) / 5)
        return [
            best_pairs(keys, salience * own, 40),
            best_pairs(keys, salience * tagness * (seen.is_known(concepts) & ~own), 25),
            best_pairs(keys, salience**2 * rarity * ~own, 20),
        ]

    def features(self, found: Candidates) -> Features:
        features = self.table.at(found.pairs)
        features["length"] = np.log(np.diff(self.tokens.offsets))[found.queries]
        return features
