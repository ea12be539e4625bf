"""A post's file, and the file that it would be with other tags, checked by the importer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from corpus.importers.files import File, utf8_text
from corpus.importers.records import PostRecord
from corpus.importers.static_sites.front_matter import Settings, section
from corpus.importers.static_sites.markdown import read_post
from corpus.importers.values import shown, tag_names
from corpus.publishers.contract import Target
from corpus.publishers.files import tag_forms
from corpus.publishers.files.header_scan import HOLDERS
from corpus.publishers.files.line_ends import encoded_like
from corpus.publishers.files.post_text import PostText, tag_paths
from tagger_site.errors import UserError


@dataclass(frozen=True)
class PostFile:
    content: bytes
    path: str
    generator: str
    inherited: tuple[str, ...] | None  # The site's tags for it, or `None` if they are in doubt.

    @cached_property
    def _read(self) -> tuple[PostRecord, Settings]:
        return read_post(File.in_memory(self.path, self.content), self.path, self.generator, "")

    @cached_property
    def _text(self) -> PostText:
        return PostText(utf8_text(self.content), self.path, self.generator)

    @property
    def tags(self) -> tuple[str, ...]:
        """Its own or, while it sets none, those that it inherits: a key would replace them."""
        if own := self._read[0].tags:
            return own
        return self.inherited if self.inherited and not self._text.sets_tags() else ()

    def form(self) -> str:
        with suppress(UserError):  # Such a file can be read, and writing it will say why not.
            return tag_forms.form_of(self._text, self.content)
        return ""

    def check_is(self, target: Target) -> None:
        """A post may be retitled or redated, but with both changed it is another."""
        post = self._read[0]
        old, new = (set(re.findall(r"\w+", each.casefold())) for each in (target.title, post.title))
        if post.date and target.date:
            is_another = post.date.date() != target.date.date()
        else:  # Then only a title with little in common tells.
            is_another = 2 * len(old & new) <= min(len(old), len(new))
        if is_another and old and old != new:
            raise UserError(
                f"it now holds another post, {shown(post.title)}. Import the blog again."
            )

    def with_tags(self, tags: Sequence[str], form: str | None = None) -> "PostFile":
        wanted = tag_names(tags)
        if form and self._text.header:
            with suppress(UserError):
                if content := tag_forms.restored(self._text, self.content, form):
                    return self._checked(content, wanted)
        if wanted == self.tags:
            return self
        text = self._text
        if self.inherited is None and not text.sets_tags():
            raise UserError(
                "it may get tags from the site's settings, which tags of its own would replace. "
                "Give it its first tag by hand."
            )
        if "override:tags" in self._read[1]:
            raise UserError('its tags are set with "override:tags". Change them by hand.')
        changed = text.retagged(self.tags, wanted)
        return self._checked(encoded_like(self.content, changed, {}), wanted)

    def _checked(self, content: bytes, wanted: tuple[str, ...]) -> "PostFile":
        other = replace(self, content=content)
        try:
            post, settings = other._read
        except UserError:
            raise UserError("these tags would make its front matter invalid.") from None
        if lost := [name for name in wanted if name not in other.tags]:
            raise UserError(f"the tag {shown(lost[0])} cannot be written so that it reads back.")
        if extra := [name for name in other.tags if name not in wanted]:
            raise UserError(f"the tag {shown(extra[0])} would remain, from another key.")
        before, old_settings = self._read
        if not _same(self._others(old_settings), self._others(settings)):
            raise UserError("another key would change too, as when it shares a YAML anchor.")
        if replace(post, tags=before.tags, original=before.original) != before:
            raise UserError("more than its tags would change.")
        return other

    def _others(self, settings: Settings) -> Settings:
        paths = tag_paths(self.generator)
        others = {key: value for key, value in settings.items() if (key,) not in paths}
        for holder in HOLDERS:
            if isinstance(table := others.get(holder) or {}, dict):
                others[holder] = {
                    k: v for k, v in section(table).items() if (holder, k) not in paths
                }
        return others


def _same(one: object, other: object) -> bool:
    """Equality that looks at each pair once, since YAML aliases can repeat a value endlessly."""
    pairs = [(one, other)]
    seen: set[tuple[int, int]] = set()
    while pairs:
        one, other = pairs.pop()
        if (id(one), id(other)) in seen:
            continue
        seen.add((id(one), id(other)))
        if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
            pairs += ((one[key], other[key]) for key in one)
        elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
            pairs += zip(one, other, strict=True)
        elif isinstance(one, list | dict) or one != other:
            return False
    return True
