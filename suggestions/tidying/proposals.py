"""The merges that Tidy proposes for a blog, and the blogger's answers to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from django.contrib.auth.models import User
from django.db import transaction

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog
from corpus.reading import read_texts
from corpus.vocabulary import Term
from suggestions.asking.snapshots import language_of
from suggestions.deciding import batches
from suggestions.engine.tidy import Merge, propose_merges
from suggestions.models import Batch

Spellings = dict[str, set[int]]  # To posts.


def spellings_of(terms: Mapping[str, Term]) -> Spellings:
    return {name: posts for term in terms.values() for name, posts in term.spellings.items()}


def proposals(blog: Blog, spellings: Spellings) -> list[Merge]:
    """Without the names that the blogger keeps apart."""
    merges, aliases = _propose(spellings, language_of(blog)), aliases_of(blog)
    declined = Batch.objects.in_force(blog, Batch.Kind.APART).values_list("names", flat=True)
    apart = {pair for names in declined for pair in _pairs(names, aliases)}
    found = []
    for merge in merges:
        names = [merge.keep]
        for other in merge.others:
            if apart.isdisjoint(pair for pair in _pairs([*names, other], aliases) if len(pair) > 1):
                names.append(other)
        # Spellings of one tag stay apart only while nothing joins it, as that respells them all.
        if not apart.issuperset(_pairs(names, aliases)):
            found.append(replace(merge, others=tuple(names[1:])))
    return found


@transaction.atomic
def merge_all(blog: Blog, merges: Sequence[Sequence[str]], user: User) -> list[Batch]:
    """Each merge's first name is kept. Each is a batch, so that History can undo it alone."""
    made = [batches.rename(blog, names, names[0], user) for names in merges]
    return [batch for batch in made if batch]


def _pairs(names: Sequence[str], aliases: Aliases) -> Iterator[frozenset[str]]:
    return map(frozenset, combinations([aliases.of_name(name)[0] for name in names], 2))


def _propose(spellings: Spellings, language: str) -> list[Merge]:
    """A dry run learns which posts the rules will ask about, so that one query reads them all."""
    texts: dict[int, str] = {}
    merges = propose_merges(spellings, language, lambda post: texts.setdefault(post, ""))
    if not texts:
        return merges
    texts.update(zip(texts, map("\n".join, read_texts(list(texts))), strict=True))
    return propose_merges(spellings, language, lambda post: texts.get(post, ""))
