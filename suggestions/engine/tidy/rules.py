"""The rules that link one group of spellings to another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from suggestions.engine.equivalents import ABBREVIATIONS, SYNONYMS, american
from suggestions.engine.tidy.groups import Group, TextOf
from suggestions.engine.tidy.names import Name
from suggestions.engine.tidy.typos import find_typos


class Reason(StrEnum):
    """Surest first."""

    CASE = "case"
    SPACING = "hyphen or spacing"
    PLURAL = "plural"
    TYPO = "typo"
    ABBREVIATION = "abbreviation"
    SAME_MEANING = "same meaning"

    @property
    def doubt(self) -> int:
        return list(Reason).index(self)


class Link(NamedTuple):
    variant: Group  # Of a typo, the misspelt one.
    target: Group
    reason: Reason


def spelling_reason(one: Name, other: Name) -> Reason:
    """For two names of one group."""
    if one.key == other.key:
        return Reason.CASE
    return Reason.SPACING if one.joined == other.joined else Reason.SAME_MEANING


def known_equivalents(name: Name) -> Iterator[tuple[str, Reason]]:
    for form in (name.plain, *name.singulars):
        for table, reason in (ABBREVIATIONS, Reason.ABBREVIATION), (SYNONYMS, Reason.SAME_MEANING):
            for other in table.get(form, ()):
                if other != form:
                    yield other, reason


def find_links(groups: Mapping[str, Group], language: str, text_of: TextOf | None) -> list[Link]:
    """Surest first."""
    sure = [*_plurals(groups), *_equivalents(groups)]
    linked = {frozenset(link[:2]) for link in sure}
    typos = (Link(*pair, Reason.TYPO) for pair in find_typos(groups.values(), language, text_of))
    guesses = [
        link for link in (*typos, *_initials(groups, text_of)) if frozenset(link[:2]) not in linked
    ]
    return sorted([*sure, *_unambiguous(guesses, linked)], key=lambda link: link.reason.doubt)


def _plurals(groups: Mapping[str, Group]) -> Iterator[Link]:
    for group in groups.values():
        # One spelling can tell for all: `iOS` is no plural, so neither is `ios`.
        if all(name.singulars for name in group.names):
            for singular in group.name.singulars:
                if singular in groups:
                    yield Link(group, groups[singular], Reason.PLURAL)
                    break


def _equivalents(groups: Mapping[str, Group]) -> Iterator[Link]:
    by_form = {form: group for group in groups.values() for form in group.names[0].singulars}
    by_form.update(groups)
    for plain, group in groups.items():
        forms = list(known_equivalents(group.names[0]))
        if (respelled := american(plain)) != plain:
            forms.append((respelled, Reason.SAME_MEANING))
        for form, reason in forms:
            if by_form.get(form, group) is not group:
                yield Link(group, by_form[form], reason)


def _initials(groups: Mapping[str, Group], text_of: TextOf | None) -> Iterator[Link]:
    """Initials fit by chance, so the short form's posts must have the long one as tag or text."""
    for group in groups.values():
        words = max((name.words for name in group.names), key=len)
        if len(words) < 2:
            continue
        initials = "".join(word if word[0].isdigit() else word[0] for word in words)
        short = groups.get(initials, group)
        if short is group or initials in words or not initials.isascii():
            continue
        needed = 1 if len(initials) > 2 else 2
        shared = len(short.posts & group.posts)
        if shared >= max(needed, min(len(short.posts), len(group.posts)) / 2) or (
            text_of and short.posts_saying(group.name, text_of) >= needed
        ):
            yield Link(short, group, Reason.ABBREVIATION)


def _unambiguous(guesses: list[Link], linked: set[frozenset[Group]]) -> Iterable[Link]:
    """Without the names that could stand for two different tags."""
    first: dict[Group, Group] = {}
    rivals: Counter[Group] = Counter()
    for variant, target, _ in guesses:
        other = first.setdefault(variant, target)
        rivals[variant] += other is not target and frozenset((other, target)) not in linked
    return (link for link in guesses if not rivals[link.variant])
