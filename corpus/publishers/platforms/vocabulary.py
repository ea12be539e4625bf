"""The tags that a live site has. They are told apart by name, never by slug."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from corpus.importers.values import fitting_tags, shown
from corpus.names import tag_key
from corpus.publishers.contract import PostError


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    internal: bool = False

    @property
    def hidden(self) -> bool:
        """Whether an import leaves it out, so that a write must leave it on its posts."""
        return self.internal or not fitting_tags([self.name])


def slug_words(name: str) -> str:
    """What to make a slug of, if the platform's own would give `C++` or `C#` the slug of `C`."""
    spelt = re.sub(r"(?<=\w)#", " sharp ", name).replace("+", " plus ")
    return " ".join(spelt.split()) if spelt != name else ""


class Vocabulary:
    def __init__(
        self, newest_first: Callable[[], Iterable[Sequence[Term]]], create: Callable[[str], Term]
    ) -> None:
        self._pages, self._create = newest_first, create
        self._by_id: dict[str, Term] = {}
        self._by_key: dict[str, Term] = {}

    def term(self, name: str) -> Term:
        """The site's tag of this name, which is created if there is none."""
        key = tag_key(name)
        if key not in self._by_key:
            self._catch_up()
        if key not in self._by_key:
            created = self._create(name)
            if tag_key(created.name) != key:
                raise PostError(f"The blog turns the tag {shown(name)} into {shown(created.name)}.")
            self._by_key[key] = created
        return self._by_key[key]

    def by_id(self, ids: Sequence[str]) -> list[Term]:
        """Those that still exist."""
        if not all(id in self._by_id for id in ids):
            self._catch_up()
        return [self._by_id[id] for id in ids if id in self._by_id]

    def learn(self, term: Term) -> None:
        """Its name has a new case."""
        for known, key in ((self._by_id, term.id), (self._by_key, tag_key(term.name))):
            if key in known and known[key].id == term.id:
                known[key] = term

    def _catch_up(self) -> None:
        new: dict[str, Term] = {}
        for page in self._pages():
            new |= {term.id: term for term in page}
            if any(term.id in self._by_id for term in page):
                break
        self._by_id |= new
        for term in reversed(new.values()):  # Of two with one name, the older is the real one.
            if not term.hidden:
                self._by_key.setdefault(tag_key(term.name), term)
