"""From ranked concepts to suggestions: each one's name in this blog, and its evidence."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from suggestions.engine.arrays import Array, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.evidence import Evidence
from suggestions.engine.best.lexicon import concept_of
from suggestions.engine.best.neighbours import CLOSE
from suggestions.engine.snapshot import Suggestion


class Namer:
    def __init__(self, asked: Asked, evidence: Evidence, scores: Array) -> None:
        self.asked, self.evidence, self.scores = asked, evidence, scores
        self.seen, found = asked.seen, evidence.candidates
        self._concepts, self._borrowed, self._common = found.concepts, found.tags, found.in_common
        self._votes = evidence.neighbours.table.at(found.pairs)["close"]
        self._counts = take(evidence.mentions.counts, evidence.mention_rows)
        self._capitals = take(evidence.mentions.always_capital, evidence.mention_rows)
        in_text = take(evidence.mentions.table.columns["capitals"], evidence.mention_rows)
        self._is_name = (in_text >= 0.5) & (self._counts > 1)  # A title's capitals say nothing.

    def suggestions(self, number: int, rows: Array) -> Iterator[Suggestion]:
        """For these candidates of one query, in order."""
        analyzer, query = self.seen.view.layer.analyzer, self.asked.queries[number]
        mentions, reading = self.evidence.mentions, self.asked.readings[number]
        title, text = reading.title.lower(), reading.text.lower()
        taken = [set(analyzer.terms(name)) for name in query.tags]
        for ranked in rows.tolist():
            is_phrase = self._borrowed[ranked] < 0 and self._common[ranked] < 0
            row = self._whole_name(ranked, rows) if is_phrase else ranked
            words, count, in_title = "", int(self._counts[row]), False
            if (at := int(self.evidence.mention_rows[row])) >= 0:
                first = mentions.starts[at] - self.asked.tokens.offsets[number]
                words = reading.quote(int(first), int(mentions.lengths[at]))
                in_title = bool(mentions.table.columns["in_title"][at])
            found = Suggestion(
                "",
                float(self.scores[ranked]),
                votes=round(float(self._votes[row])),
                words=words,
                mentions=count,
                in_title=in_title,
                varies=count > 1 and not _is_verbatim(words.lower(), title, text, count, in_title),
            )
            tags = self.seen.own_spellings.get(int(self._concepts[row]))
            found = self._own(found, number, row, tags) if tags else self._new(found, number, row)
            if self.evidence.years.renewed[row]:
                found = self._renewed(found, row)
            terms = set(analyzer.terms(found.name))
            # A phrase that only repeats part of a tag is no second suggestion.
            if not (is_phrase and not tags and any(terms <= other for other in taken)):
                taken.append(terms)
                yield found

    def _whole_name(self, row: int, rows: Array) -> int:
        """`Phnom Penh` stands in for `Phnom`, if it accounts for half of its mentions."""
        words = self.evidence.words
        part = words[row][words[row] > 0]
        names = rows[self._is_name[rows] & (2 * self._counts[rows] >= self._counts[row])]
        names = names[np.count_nonzero(words[names], axis=1) > len(part)]
        wholes = names[(words[names, :, None] == part).any(axis=1).all(axis=1)]
        return int(wholes[0]) if len(wholes) and len(part) else row

    def _own(self, found: Suggestion, number: int, row: int, tags: list[int]) -> Suggestion:
        """`tags` are the blog's spellings of the concept."""
        view, own = self.seen.view, self.seen.own
        posts, tag, example = own.posts_with(self._concepts[row]), tags[0], None
        if len(posts):
            near = self.asked.own_similarities[number, posts]
            if len(tags) > 1:  # `js` or `JavaScript`: whichever the like posts of that time have.
                weights = (near**2 + 1e-3) / (1 + self.asked.steps[number, posts] / 10)
                spelled = view.posts.labels[own.rows[posts]][:, tags].toarray()
                chosen = int(np.argmax(weights @ spelled))
                having = spelled[:, chosen] > 0
                tag, posts, near = tags[chosen], posts[having], near[having]
            if near.max(initial=0) > CLOSE:
                example = view.post_ids[int(own.rows[posts[near.argmax()]])]
        name = view.vocabulary.names[tag]
        return replace(found, name=name, own=True, example=example, uses=len(posts))

    def _new(self, found: Suggestion, number: int, row: int) -> Suggestion:
        """Another blog's tag, a shipped one, or else the words of the text."""
        view, (name, borrowed) = self.seen.view, self._known_name(row, found)
        capitals = bool(self._capitals[row])
        if not name or self._is_another_word(name, found, number, capitals):
            return replace(found, name=view.style.phrase(_subject(found.words), capitals))
        if capitals and found.words.lower() == name.lower():
            name = found.words
        return replace(found, name=view.style.cased(name), borrowed=borrowed)

    def _known_name(self, row: int, found: Suggestion) -> tuple[str, bool]:
        """The concept's name elsewhere, if it has one, and whether that is another blog's."""
        view, tag, common = self.seen.view, int(self._borrowed[row]), int(self._common[row])
        names = [(view.vocabulary.names[tag], True)] if tag >= 0 else []
        if common >= 0:  # These come from many blogs, whose capitals would make a patchwork.
            name = self.seen.prior.names[common]
            names.append((name.lower() if name.istitle() and len(name) > 2 else name, False))
        # The German `Politik` has the stem of the English `politics`, but only in German.
        for name, borrowed in names:
            if concept_of(name, view.layer.analyzer) == self._concepts[row]:
                return name, borrowed
        return names[0] if names and found.votes and not found.words else ("", False)

    def _renewed(self, found: Suggestion, row: int) -> Suggestion:
        view, name = self.seen.view, self.evidence.years.name(row, found.name)
        renewed = Suggestion(name, found.score, renews=found.name * found.own)
        if (tag := view.own_twins.get(view.layer.analyzer.twin_key(name))) is not None:
            return replace(renewed, name=view.vocabulary.names[tag], own=True)
        return replace(renewed, borrowed=found.borrowed)

    def _is_another_word(self, name: str, found: Suggestion, number: int, capitals: bool) -> bool:
        """Stemming joins `Puppeteer` with the tag `Puppet`, and `curry` with `currying`."""
        name, words, query = name.lower(), found.words.lower(), self.asked.queries[number]
        if capitals and words.startswith(name):
            return len(words) > len(name) + 2 and not words.endswith("ing")
        is_longer = name in (f"{words}s", f"{words}ing", f"{words.removesuffix('e')}ing")
        return is_longer and not found.votes and name not in f"{query.title} {query.text}".lower()


def _is_verbatim(words: str, title: str, text: str, count: int, in_title: bool) -> bool:
    """Whether a reader would find these very words as often as the reason says."""
    return (words in title or not in_title) and title.count(words) + text.count(words) >= count


def _subject(words: str) -> str:
    """`Ann's story` is about Ann, while `Gulliver's Travels` is one name."""
    owner, _, owned = words.partition("'s ")
    return owner if owned[:1].islower() else words
