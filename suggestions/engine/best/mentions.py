"""Evidence from the text's own words: the tags that it names, and phrases that could be tags."""

import numpy as np

from suggestions.engine.arrays import Array, find, pair_keys
from suggestions.engine.best import usage
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.lexicon import CONCEPT_SPACE, MAX_WORDS, grams_by_length
from suggestions.engine.best.pairs import Features, Table, best_pairs, group
from suggestions.engine.text import CAPITAL, FLAG_BITS, ODD

_PHRASE_WORDS = 3


class MentionEvidence:
    def __init__(self, asked: Asked) -> None:
        self.seen, self.tokens = asked.seen, (tokens := asked.tokens)
        at, lengths, concepts = _occurrences(asked)
        keys, order, starts = group(pair_keys(tokens.posts[at], concepts))
        at, lengths = at[order], lengths[order]
        counts = np.diff(starts, append=len(at))
        known = self.seen.is_known(keys & 0xFFFFFFFF)

        def always_beside(neighbours: Array) -> Array:
            terms = (tokens.tokens[neighbours] >> FLAG_BITS) * tokens.is_content[neighbours]
            least = np.minimum.reduceat(terms, starts)
            return (least > 0) & (least == np.maximum.reduceat(terms, starts)) & (counts > 1)

        # "Hugh" is no phrase if it is always "Hugh Howey", nor is half of a Chinese word.
        fragment = always_beside(at - 1) | always_beside(at + lengths)
        # Most phrases occur once, deep in the text. Dropping them too halves the work.
        kept = known | (~fragment & ((counts > 1) | (tokens.places(at[starts]) < 40)))
        at, lengths = at[np.repeat(kept, counts)], lengths[np.repeat(kept, counts)]
        keys, counts, self.known = keys[kept], counts[kept], known[kept]
        starts = np.cumsum(counts) - counts

        def share(flags: Array) -> Array:
            return np.add.reduceat(flags.astype(np.float32), starts) / counts

        places = tokens.places(at)
        in_text = places >= 0
        size = (np.diff(tokens.offsets) - tokens.title_lengths)[keys >> 32]
        in_title = share(~in_text) > 0
        first = np.minimum.reduceat(np.where(in_text, places, 10**6), starts)
        last = np.maximum.reduceat(places, starts)
        # The first place in the text shows the usual spelling better than a title does.
        quoted = np.minimum.reduceat((at + ~in_text * 2**32) * 8 + lengths, starts)
        start, length = quoted // 8 % 2**32, quoted % 8
        capitals = (tokens.tokens[at] & tokens.tokens[at + lengths - 1] & CAPITAL > 0) & in_text
        self.table = Table(
            keys,
            {
                "count": np.log1p(counts),
                "density": np.sqrt(counts / (size + 30)),
                "in_title": in_title,
                "title_share": in_title * length / tokens.title_lengths[keys >> 32],
                "opens_title": np.minimum.reduceat(at, starts) == tokens.offsets[keys >> 32],
                "early": 1 / np.log(3 + first) * (first < 10**6),
                "spread": (last - first).clip(min=0) / size,
                "capitals": share(capitals & (tokens.tokens[at - 1] > 0)),
                "free_left": share(~tokens.is_content[at - 1]),
                "free_right": share(~tokens.is_content[at + lengths]),
                "words": length,
                "fragment": fragment[kept],
            },
        )
        self.always_capital = share(tokens.tokens[at] & CAPITAL) == 1
        self.counts, self.starts, self.lengths = counts, start, length
        offsets = np.arange(MAX_WORDS)
        words = tokens.tokens.take(start[:, None] + offsets, mode="clip") >> FLAG_BITS
        self.words = (words * (offsets < length[:, None])).astype(np.int32)

    def nominees(self) -> list[Array]:
        seen, keys, columns = self.seen, self.table.keys, self.table.columns
        concepts = keys & 0xFFFFFFFF
        salience = columns["count"] + 2 * columns["in_title"] + 2 * columns["early"]
        own = find(seen.own.concepts, concepts) >= 0
        tagness = usage.describe(seen.others_usage(concepts) + seen.prior.usage.at(concepts))
        rarity = 1 / (2 + seen.prior.facts(self.words[:, 0])[:, 0])
        rarity = np.maximum(rarity, (self.lengths > 1) / 5)
        return [
            best_pairs(keys, salience * own, 40),
            best_pairs(keys, salience * tagness["tagness_by_blog"] * (self.known & ~own), 25),
            best_pairs(keys, salience**2 * rarity * ~own, 20),
        ]

    def features(self, pairs: Array) -> Features:
        features = self.table.at(pairs)
        features["length"] = np.log(np.diff(self.tokens.offsets))[pairs >> 32]
        return features


def _occurrences(asked: Asked) -> tuple[Array, Array, Array]:
    """The place, length and concept of each tag's name and each phrase in the texts."""
    tokens, found = asked.tokens, []
    plain = tokens.is_content & (tokens.tokens & ODD == 0)
    phrase = plain
    for length, grams in enumerate(grams_by_length(tokens.tokens >> FLAG_BITS), start=1):
        phrase = phrase[: len(grams)] & plain[length - 1 :] & (length <= _PHRASE_WORDS)
        concepts = np.full(len(grams), -1)
        concepts[phrase] = (grams[phrase] >> np.uint64(16)) % np.uint64(CONCEPT_SPACE)
        for lexicon in reversed(asked.seen.lexicons):
            places, named = lexicon.look_up(grams)
            known = asked.seen.is_known(named)
            concepts[places[known]] = named[known]
        at = np.flatnonzero(concepts >= 0)
        at = at[tokens.posts[at] == tokens.posts[at + length - 1]]
        found.append((at, np.full(len(at), length), concepts[at]))
    places, lengths, concepts = map(np.concatenate, zip(*found, strict=True))
    return places, lengths, concepts
