"""What the field for a new tag can complete to on one post, likeliest first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import exp, sqrt
from typing import NamedTuple

from corpus.names import MAX_TAG_LENGTH, tag_key
from suggestions.engine.snapshot import WHOLE_BLOG, Query, Suggestion
from suggestions.engine.text import normalise, word_spans
from suggestions.engine.view import BlogView

CANDIDATES = 120  # About all that Best considers.
_TEXT_READ, _MOST_PHRASES = 12_000, 900
# Rough chances, on the scale of Best's scores, for what Best has not scored.
_PER_USE, _PER_MENTION = 1e-3, 4e-4
_BY_LENGTH = (1, 0.5, 0.15)  # For phrases of one, two and three words.
_IN_TITLE = 4


class Completion(NamedTuple):
    name: str
    uses: int  # The blog's posts that have it; 0 for a new tag.


def own_tags(view: BlogView) -> list[Completion]:
    """The most used first."""
    names, columns = view.vocabulary.names, view.vocabulary.columns
    on_the_blog = view.taggings.on([WHOLE_BLOG])
    uses = view.own_tags - Counter(columns[one.key] for one in on_the_blog)
    return [Completion(names[tag], count) for tag, count in uses.most_common()]


def completions(view: BlogView, query: Query, candidates: Sequence[Suggestion]) -> list[Completion]:
    """All of the blog's tags, among Best's candidates and the phrases of the text. Even a banned
    one of its own may be typed, and the field must know it as such."""
    analyzer, wishes, uses = view.layer.analyzer, view.wishes, dict(own_tags(view))
    phrases = _phrases(query, analyzer.stop_words)
    names: dict[str, str] = {}
    chances: dict[str, float] = {}
    for name, chance in (
        *((name, _PER_USE * sqrt(count)) for name, count in uses.items()),
        *((one.name, one.score) for one in candidates),
        *((view.style.phrase(name, capitals=True), _PER_MENTION * n) for name, n in phrases),
    ):
        key = name.lower() if name.isascii() else tag_key(name)
        names.setdefault(key, name)
        chances[key] = chances.get(key, 0) + chance

    unwanted = set(map(analyzer.twin_key, [*query.rejected, *wishes.aliases]))

    def is_wanted(name: str) -> bool:
        return not (unwanted and analyzer.twin_key(name) in unwanted) and not view.is_banned(name)

    return [
        Completion(name, uses.get(name, 0))
        for name in map(names.__getitem__, sorted(chances, key=lambda key: -chances[key]))
        if name in uses or is_wanted(name)
    ]


def _phrases(query: Query, stop_words: frozenset[str]) -> list[tuple[str, float]]:
    """Each with its emphasis, and with capitals only if it is never written without them."""
    emphasis: dict[str, float] = defaultdict(float)
    written: dict[str, str] = {}
    for weight, text in ((_IN_TITLE, query.title), (1, query.text)):
        for phrase, stress in _occurrences(normalise(text[:_TEXT_READ]), stop_words):
            plain = phrase.lower()
            emphasis[plain] += weight * stress
            if phrase == plain or plain not in written:
                written[plain] = phrase
    leading = sorted(emphasis, key=lambda plain: -emphasis[plain])[:_MOST_PHRASES]
    return [(written[plain], emphasis[plain]) for plain in leading]


def _occurrences(text: str, stop_words: frozenset[str]) -> Iterator[tuple[str, float]]:
    spans = word_spans(text)
    content = [start < end and text[start:end].lower() not in stop_words for start, end in spans]
    for first, (start, _) in enumerate(spans):
        if not content[first]:
            continue
        early = 1 + 2 * exp(-first / 80)
        for last, weight in zip(range(first, len(spans)), _BY_LENGTH, strict=False):
            begin, end = spans[last]
            if begin == end or end - start > MAX_TAG_LENGTH or "\n" in text[start:end]:
                break
            if content[last]:
                is_name = text[start].isupper() and text[begin].isupper()
                yield " ".join(text[start:end].split()), early * weight * (1 + is_name)
