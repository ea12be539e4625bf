"""What publishing through a platform's API involves, whichever platform it is."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from corpus.importers.values import fitting_tags, shown
from corpus.names import distinct_names, tag_key
from corpus.publishers.contract import Account, AlteredError, ChangedError, Live, PostError, Target
from corpus.publishers.platforms.identity import Directory, Traits, is_same, missing, traits_of
from corpus.publishers.platforms.vocabulary import Term, Vocabulary
from tagger_site.database import batches
from tagger_site.errors import UserError

PER_REQUEST = 100


@dataclass(frozen=True)
class Post:
    traits: Traits
    terms: tuple[Term, ...]
    body: str
    fixed: dict[str, object]  # What a write must leave alone, by its name in a message.
    row: dict[str, Any]

    @property
    def tags(self) -> tuple[str, ...]:
        return visible(self.terms)


def visible(terms: Sequence[Term]) -> tuple[str, ...]:
    return fitting_tags(term.name for term in terms if not term.hidden)


class RemoteSite(ABC):
    ordered: bool
    shares_tags = True

    def __init__(self, account: Account, vocabulary: Vocabulary) -> None:
        self._account, self._vocabulary = account, vocabulary

    def read(self, targets: Sequence[Target]) -> Iterator[Live | PostError]:
        for batch in batches(targets, PER_REQUEST):
            ours = [traits_of(target) for target in batch]
            posts = self._by_id([one.id for one in ours])
            ids = [
                one.id
                if one.id in posts and is_same(one, posts[one.id].traits)
                else self._directory.find(one)
                for one in ours
            ]
            posts |= self._by_id([id for id in ids if isinstance(id, str) and id not in posts])
            for id in ids:
                if isinstance(id, PostError):
                    yield id
                elif post := posts.get(id):
                    yield Live(post.tags, json.dumps([term.id for term in post.terms]), post)
                else:
                    yield missing()

    def show(self, live: Live, tags: Sequence[str]) -> str:
        if self._account.unsafe:
            raise PostError(self._account.unsafe)
        if self._changes(live, tags):
            self._check(live.state, tags)
        self._respelled(live.state, tags)
        return ""

    def write(self, live: Live, tags: Sequence[str], form: str | None = None) -> None:
        if self._account.unsafe:
            raise UserError(self._account.unsafe)
        respelled = self._respelled(live.state, tags)
        if self._changes(live, tags):
            self._retag(live, tags, form)
        for term in respelled:
            self._vocabulary.learn(saved := self._save_term(term))
            if saved != term:
                raise PostError(
                    f"The blog turns the tag {shown(term.name)} into {shown(saved.name)}."
                )

    def _respelled(self, post: Post, tags: Sequence[str]) -> list[Term]:
        """The post's own tags whose case is to change, under their new names. It raises
        `PostError` if one of them cannot be saved safely."""
        wanted = {tag_key(name): name for name in tags if name not in post.tags}
        own = (term for term in post.terms if not term.hidden and tag_key(term.name) in wanted)
        terms = [replace(term, name=wanted[tag_key(term.name)]) for term in own]
        for term in terms:
            self._check_term(term)
        return terms

    def _retag(self, live: Live, tags: Sequence[str], form: str | None) -> None:
        # Neither platform is sure to notice that it overwrites tags which were added meanwhile.
        before = self._again(live.state)
        if not before or (before.terms, before.fixed) != (live.state.terms, live.state.fixed):
            raise ChangedError("The post was edited in the meantime.")
        self._check(before, tags)
        terms = self._restored(before, tags, form) or self._arranged(before, tags)
        after = self._save(before, terms)
        if altered := [name for name, was in before.fixed.items() if after.fixed.get(name) != was]:
            error = AlteredError(
                f"The blog changed the {' and '.join(altered)} of {shown(before.fixed['title'])} "
                "while saving its tags, so nothing more was written. Check that post there."
            )
            error.body = before.body
            raise error
        if self._keys(after.tags) != self._keys(tags):
            raise PostError("The blog saved other tags than those that were sent.")

    def _changes(self, live: Live, tags: Sequence[str]) -> bool:
        return self._keys(live.tags) != self._keys(tags)

    def _keys(self, names: Sequence[str]) -> list[str]:
        keys = [tag_key(name) for name in distinct_names(names)]
        return keys if self.ordered else sorted(keys)

    def _restored(self, post: Post, tags: Sequence[str], form: str | None) -> list[Term]:
        """The very tags of an earlier reading, in their places: two tags can share a name."""
        terms = self._vocabulary.by_id(json.loads(form)) if form else []
        hidden = [{term for term in one if term.hidden} for one in (terms, post.terms)]
        fits = self._keys(visible(terms)) == self._keys(tags) and hidden[0] == hidden[1]
        return terms if fits else []

    def _arranged(self, post: Post, tags: Sequence[str]) -> list[Term]:
        """The tags in order, with the post's hidden ones where they were."""
        terms: list[Term] = []
        for name in distinct_names(tags):
            own = [t for t in post.terms if not t.hidden and tag_key(t.name) == tag_key(name)]
            terms += own or [self._vocabulary.term(name)]
        for place, term in enumerate(post.terms):
            if term.hidden:
                terms.insert(place, term)
        return terms

    def _by_id(self, ids: Sequence[str]) -> dict[str, Post]:
        possible = sorted(set(filter(self._is_id, ids)))
        return {post.traits.id: post for post in self._posts(possible)} if possible else {}

    @cached_property
    def _directory(self) -> Directory:
        return Directory(self._all_traits())

    def _again(self, post: Post) -> Post | None:
        return self._by_id([post.traits.id]).get(post.traits.id)

    @abstractmethod
    def _is_id(self, text: str) -> bool: ...

    @abstractmethod
    def _posts(self, ids: Sequence[str]) -> list[Post]: ...

    @abstractmethod
    def _all_traits(self) -> Iterator[Traits]: ...

    @abstractmethod
    def _check(self, post: Post, tags: Sequence[str]) -> None:
        """Raise `PostError` if saving these tags would fail, or change anything else."""

    @abstractmethod
    def _save(self, post: Post, terms: Sequence[Term]) -> Post:
        """The post as the reply gives it."""

    @abstractmethod
    def _check_term(self, term: Term) -> None:
        """Raise `PostError` if saving this tag's name would change anything else of it."""

    @abstractmethod
    def _save_term(self, term: Term) -> Term:
        """The tag as the reply gives it."""
