"""The evidence that each of a blog's posts should have one tag."""

from collections.abc import Collection

import numpy as np

from suggestions.engine.arrays import Array, row_numbers
from suggestions.engine.best.lexicon import spellings
from suggestions.engine.best.pairs import Features, signed_root
from suggestions.engine.finding.archive import archive_of
from suggestions.engine.finding.naming import Mentions, Naming, is_acronym, whole_word
from suggestions.engine.snapshot import TextReader
from suggestions.engine.view import BlogView

READ = 100  # Indexes nominate this many posts, whose texts are then read.


class Clues:
    """`places` are the nominees among `layer.posts`, and `features` has a value for each."""

    def __init__(
        self, view: BlogView, name: str, rejected: Collection[int], read_texts: TextReader
    ) -> None:
        layer = view.layer
        self.view, self.archive, self.ids = view, archive_of(layer), layer.posts.ids
        self.names = [name, *view.kept_names.former(name)]
        self._read_labels(name)
        self.rejected = np.isin(self.ids, list(rejected))
        # An untagged post is usually no example of a post without this tag. But in a blog that is
        # being tagged one tag at a time, going by the tagged posts would put it on all the rest.
        tagged = self.labels.sum(axis=1) > 0
        self.kind = "new" if not self.has.any() else "early" if tagged.mean() < 0.5 else "used"
        self.known = (tagged | self.rejected | (self.kind != "used")).astype(np.float32)

        counts = self._counts(read_texts)
        features = self._by_words(counts) | self._by_examples(counts)
        promise = features["salience"] + features["name_meaning"] / 2 + 0.1 * features["count"]
        promise = promise * (0.4 + features["habit"]) + np.maximum(features["ridge"], 0) ** 2
        promise += features["lately"] / 4 + features["company"] / 4
        open_places = np.flatnonzero((self.has == 0) & ~self.rejected)
        self.places = open_places[np.argsort(-promise[open_places], kind="stable")[:READ]]

        # A text that lacks one of the name's words need not be read.
        wanted = self.places[counts[self.places] > 0]
        texts = dict(zip(wanted.tolist(), read_texts(self.ids[wanted].tolist()), strict=True))
        read = [texts.get(place, ("", "")) for place in self.places.tolist()]
        self.naming = Naming(self.names, read, layer.analyzer)
        self.features = {key: column[self.places] for key, column in features.items()}
        self._add_exact_mentions()

    def _read_labels(self, name: str) -> None:
        view, twin_key = self.view, self.view.layer.analyzer.twin_key
        own = [tagging for tagging in view.taggings if not tagging.by_reader]
        labels = view.vocabulary.post_labels(self.ids, own)
        names, wanted = view.vocabulary.names, twin_key(name)
        twins = [tag for tag in view.own_tags if twin_key(names[tag]) == wanted]
        self.has = labels[:, twins].sum(axis=1).clip(max=1).astype(np.float32)
        self.labels, self._twins = labels, twins

    def _counts(self, read_texts: TextReader) -> Array:
        """The most times that each post can name the tag, going by its separate words."""
        analyzer, archive = self.view.layer.analyzer, self.archive
        counts, name = np.zeros(len(self.ids), np.float32), self.names[0]
        # No index holds stop words, such as those of `IT` and `how-to`.
        if is_acronym(name, analyzer):
            find = whole_word(name).findall
            counts[:] = [len(find(" ".join(text))) for text in read_texts(self.ids.tolist())]
        elif not analyzer.terms(name) and any(map(str.isalnum, name)):
            mentions = Mentions(self.names, archive.tokens, analyzer)
            return mentions.in_text + mentions.in_title
        for name in self.names:
            # Bags lack stop words, so a name with one is also looked up without it.
            for terms in filter(
                None, [analyzer.terms(name), *spellings(name.casefold(), analyzer)]
            ):
                counts = np.maximum(counts, archive.weights_of(archive.counts, terms).min(axis=0))
        return counts

    def _by_words(self, counts: Array) -> Features:
        archive, terms = self.archive, self.view.layer.analyzer.terms(self.names[0])
        salience = archive.weights_of(archive.salience, terms or [0])
        named = counts > 0
        strength = (counts / (counts + 3)).astype(np.float32) ** 2
        return {
            "count": np.log1p(counts),
            "density": np.sqrt(counts / (archive.texts.lengths + 30)),
            "salience": np.sqrt(salience.mean(axis=0)),
            "name_meaning": archive.closeness_to_name(terms),
            "like_namers": np.sqrt(archive.likeness(strength).clip(min=0) / (strength.sum() + 1)),
            "namers_meaning": archive.closeness_to_posts(strength),
            "named_share": np.full(len(counts), np.log((named.sum() + 1) / (len(counts) + 10))),
            "namers": np.full(len(counts), np.log1p(named.sum())),
        }

    def _by_examples(self, counts: Array) -> Features:
        archive, has, known = self.archive, self.has, self.known
        uses, named, size = has.sum(), counts > 0, len(has)
        strength = (counts / (counts + 3)) ** 2
        # How often the tag stands beside each other tag; a post goes by its most telling one.
        beside = (has @ self.labels) / (self.labels.sum(axis=0) + 2)
        beside[self._twins] = 0
        company = np.zeros(size, np.float32)
        np.maximum.at(company, row_numbers(self.labels.indptr), beside[self.labels.indices])
        rejections = self.rejected.astype(np.float32)
        return {
            "ridge": signed_root(archive.regress(has, known)),
            "vote": np.sqrt(
                archive.likeness(has).clip(min=0) / (archive.likeness(known).clip(min=0) + 1)
            ),
            "examples_meaning": archive.closeness_to_posts(has),
            "lately": np.sqrt(archive.around(has, 3) / (archive.around(known, 3) + 1)),
            "era": np.sqrt(archive.around(has, 25) / (archive.around(known, 25) + 1)),
            "company": np.sqrt(company),
            "untagged": 1 - known,
            "uses": np.full(size, np.log1p(uses)),
            "use_share": np.full(size, np.log((uses + 0.5) / (known.sum() + 5))),
            "habit": np.full(size, (strength @ has + 0.5) / (strength @ known + 1.5)),
            "named_in_examples": np.full(size, (named @ has + 0.7) / (uses + 1)),
            "rejected_alike": archive.likeness(rejections).clip(min=0),
        }

    def _add_exact_mentions(self) -> None:
        features, emphasis = self.features, np.log1p(self.naming.emphasis)
        features |= {
            "named": emphasis > 0,
            "emphasis": emphasis,
            "in_title": self.naming.in_title,
            "emphasis_by_habit": emphasis * features["habit"],
            "emphasis_by_share": emphasis * features["named_share"],
            "named_as_examples": (emphasis > 0) * features["named_in_examples"],
            "ridge_by_uses": features["ridge"] * features["uses"],
            "untagged_by_habit": features["untagged"] * features["habit"],
        }
