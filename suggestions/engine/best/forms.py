"""Whether a text has a tag's own word, or only another with its stem: stemming cannot tell
`access` from `accessibility`, or `animal` from `animation`."""

import string
from functools import lru_cache

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.text import Analyzer

_TO_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_ENDINGS = [("", "s"), ("", "es"), ("y", "ies")]


def only_in_other_forms(asked: Asked, found: Candidates, words: Array, mentioned: Array) -> Array:
    """For each candidate, whose `words` are the terms of its mention if it is `mentioned`."""
    seen, tags, common = asked.seen, found.tags, found.in_common
    rows = np.flatnonzero(mentioned & ((tags >= 0) | (common >= 0)))
    written = [set(_words(f"{one.title} {one.text}")) for one in asked.readings]
    analyzer, keys, names = seen.view.layer.analyzer, seen.view.vocabulary.keys, seen.prior.names
    other = np.zeros(len(found), bool)
    columns = (column[rows].tolist() for column in (found.queries, tags, common, words))
    for row, query, tag, shipped, terms in zip(rows.tolist(), *columns, strict=True):
        term, forms = _last_word(keys[tag] if tag >= 0 else names[shipped], analyzer)
        # The term differs where the text has an equivalent, such as `k8s` for `Kubernetes`.
        other[row] = term in terms and forms.isdisjoint(written[query])
    return other


def _words(text: str) -> list[bytes]:
    """The runs of ASCII letters and digits. It is quick, and the endings are English anyway."""
    return text.encode("ascii", "replace").lower().translate(_TO_SPACES).split()


@lru_cache(maxsize=20_000)
def _last_word(name: str, analyzer: Analyzer) -> tuple[int, frozenset[bytes]]:
    """Its term, or -1 if it cannot be judged, and its singular and plural."""
    word = b"".join(_words(name)[-1:]).decode() if name.isascii() else ""
    forms = {
        word.removesuffix(old) + new
        for endings in _ENDINGS
        for old, new in (endings, endings[::-1])
        if word.endswith(old)
    }
    term = next(iter(analyzer.terms(word)), -1)
    return term, frozenset(map(str.encode, {word, *forms}))
