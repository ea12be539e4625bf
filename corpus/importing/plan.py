"""What an import changes in one blog."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from corpus.aliases import aliases_of
from corpus.importers.records import PostRecord
from corpus.importing import merging
from corpus.importing.absences import deleted_posts
from corpus.importing.homes import home_of, in_its_place
from corpus.importing.matching import SAVED_DRAFT, Uids, match, without_repeats
from corpus.importing.old_copies import Age, OldCopies
from corpus.importing.recognition import Newcomer
from corpus.importing.sizes import growth, sizes
from corpus.importing.spool import Arrival, Entry
from corpus.importing.staging import Stage
from corpus.importing.stored import Stored, stored_taggings
from corpus.importing.summary import BlogSummary
from corpus.models import Blog, Post
from corpus.quotas import Amount

_OLD_COPY = "This copy is older than a write-back, so the posts written then keep their tags."
_OLD_EXPORT = "This export is older than an earlier import, so posts changed since stay so."
_OVERRULED = (
    "Some tags that you had accepted or removed were changed back in the blog, and stay so. "
    "If you did not mean that, Write back can write them again."
)
_WAITING_AGAIN = (
    "This copy lacks changes to tags that had reached your blog. It may be an old one, so they are "
    "waiting again under Write back. If you took them back on purpose, do so here too."
)


class Plan:
    """Compares a source's posts with the blog's, and hands the differences to the stage."""

    def __init__(self, blog: Blog, posts: Newcomer, stage: Stage) -> None:
        self.summary = BlogSummary(blog.pk, blog.name, blog.title, reference=blog.reference)
        self._blog, self._posts, self._stage = blog, posts, stage
        self._format = posts.source.format
        dated = posts.source.complete and posts.source.as_of
        self._stamp = {"as_of": stage.as_of} if dated else {}
        self._entries = without_repeats(posts.entries, posts.spool, self._format)
        self._uids = Uids(blog, self._entries, self._format)
        if not blog.staged:
            match(blog, self._entries, posts.spool, posts.source)

    def growth(self) -> Amount:
        """What the steps would add to the blog."""
        total = Amount()
        for batch in self._posts.spool.batches(self._entries):
            posts = Post.objects.in_bulk([entry.post for entry, _ in batch if entry.post])
            for entry, arrival in batch:
                if arrival.record.trashed:
                    continue
                post = posts.get(entry.post or 0)
                if post and not _supersedes(arrival.record, post):
                    total += growth(post, merging.changes_to(post, arrival, self._format), arrival)
                else:
                    total += growth(post, merging.given_fields(arrival), arrival)
        return total

    def steps(self, private: bool) -> Iterator[int]:
        """Do the work, yielding the number of posts in each part of it."""
        blog, source, spool = self._blog, self._posts.source, self._posts.spool
        categories: set[str] = set()
        if not blog.staged:
            if source.complete:
                for pk in deleted_posts(blog, self._posts, self._entries, self._stage.as_of):
                    self._hide(pk)
            if self._format == "feed":
                categories = merging.known_categories(blog)
        aliases, copies = aliases_of(blog), OldCopies(source, blog, self._stage.as_of)
        for batch in spool.batches(self._entries):
            keys = [entry.post for entry, _ in batch if entry.post]
            posts, taggings = Post.objects.in_bulk(keys), stored_taggings(keys, aliases)
            restyled = merging.differing_in_typography(
                {post: one for entry, one in batch if (post := posts.get(entry.post or 0))}
            )
            for entry, arrival in batch:
                private |= arrival.record.private
                record = merging.with_categories_apart(arrival.record, categories)
                post = posts.get(entry.post or 0)
                if post and post.as_of and post.as_of > self._stage.as_of:
                    self.summary.unchanged += 1
                    self._say(_OLD_EXPORT)
                    continue
                age = copies.age(post, record, taggings[post.pk]) if post else Age.UNKNOWN
                if age is Age.OLD:
                    record = replace(record, tags=None)
                    self._say(_OLD_COPY)
                arrival = arrival._replace(record=in_its_place(record, source, blog, post))
                if record.trashed:
                    if post and post.state == Post.State.LIVE:
                        self._hide(post.pk)
                elif post and _supersedes(record, post):
                    self._supersede(post, taggings[post.pk], entry, arrival)
                elif post:
                    self._update(post, taggings[post.pk], entry, arrival, post.pk in restyled, age)
                else:
                    self._add(entry, arrival)
            yield len(batch)
        self._edit_blog(private)

    def _add(self, entry: Entry, arrival: Arrival) -> None:
        self._stage.add(self._blog.pk, self._first_arrival(entry, arrival), arrival)
        self.summary.added += 1

    def _supersede(
        self, post: Post, stored: Sequence[Stored], entry: Entry, arrival: Arrival
    ) -> None:
        fields = self._first_arrival(entry, arrival)
        changes = {name: new for name, new in fields.items() if getattr(post, name) != new}
        self._stage.taggings.note(self._blog.pk, post.pk, arrival.record, stored)
        self._stage.edit(self._blog.pk, post.pk, changes, arrival)
        self.summary.updated += 1

    def _first_arrival(self, entry: Entry, arrival: Arrival) -> dict[str, Any]:
        """Count a post that no source has brought before, and give its fields."""
        self.summary.drafts += bool(arrival.record.draft)
        self.summary.restricted += bool(arrival.record.restricted)
        given = merging.given_fields(arrival)
        return {
            **given,
            **self._stamp,
            **sizes(given, arrival),
            "uid": self._uids.new(entry, arrival),
            "format": self._format,
            "draft": bool(arrival.record.draft),
            "from_partial_source": not self._posts.source.complete,
        }

    def _update(
        self,
        post: Post,
        stored: Sequence[Stored],
        entry: Entry,
        arrival: Arrival,
        restyled: bool,
        age: Age,
    ) -> None:
        changes = merging.changes_to(post, arrival, self._format)
        record, poorer = arrival.record, merging.is_poorer(self._format, post)
        if poorer:
            authored = any(one.source == "author" for one in stored)
            if authored or post.format not in merging.TAGLESS_FORMATS:
                record = replace(record, tags=None)
        elif not record.tags and self._format in merging.TAGLESS_FORMATS:
            record = replace(record, tags=None)
        if self._format == "jsonl" != post.format:  # Our own export, which is not the blog itself.
            stored = [one._replace(written=None, handed=None) for one in stored]
        taggings = self._stage.taggings
        retagged = taggings.note(
            self._blog.pk, post.pk, record, stored, overrules=age is Age.CURRENT
        )
        if taggings.overruled[True]:
            self._say(_OVERRULED)
        if taggings.waiting_again:
            self._say(_WAITING_AGAIN)
        # A feed names only the posts that it brought, and keeps those names when its guids change.
        if self._format != "feed":
            if (uid := self._uids.renewed(entry, arrival, post.uid)) != post.uid:
                changes |= {"uid": uid, "format": self._format}
            if post.format == "feed" and (changes or retagged):
                changes["format"] = self._format
        if changes or retagged or any(one.handed is not None for one in stored):
            fields = changes | sizes(changes, arrival) | self._stamp
            self._stage.edit(self._blog.pk, post.pk, fields, arrival)
        # A file saved in another way is kept, but is the same post to the user and the models.
        noticed = changes.keys() - {"original_digest"}
        if "digest" in noticed and restyled:
            self._stage.changed.add(self._blog.pk)
            noticed -= {"digest", "title"}
        if retagged or noticed:
            self.summary.updated += 1
        else:
            self.summary.unchanged += 1
        self.summary.drafts += changes.get("draft", post.draft)
        self.summary.restricted += changes.get("restricted", post.restricted)

    def _say(self, note: str) -> None:
        if note not in (notes := self._posts.source.notes):
            notes.insert(0, note)

    def _hide(self, post: int) -> None:
        self._stage.edit(self._blog.pk, post, {"state": Post.State.HIDDEN} | self._stamp)
        self.summary.hidden += 1

    def _edit_blog(self, private: bool) -> None:
        blog, posts, summary = self._blog, self._posts, self.summary
        edits: dict[str, object] = {}
        if private and not blog.private:
            edits["private"] = True
        if posts.site and posts.site != blog.site and (not blog.site or self._format != "feed"):
            edits |= {"url": posts.source.url, "site": posts.site}
        if edits or blog.staged:
            self._stage.blog_edits[blog.pk] |= edits
        if edits or summary.added or summary.updated or summary.hidden:
            self._stage.changed.add(blog.pk)
        if home := {n: new for n, new in home_of(posts.source, blog) if getattr(blog, n) != new}:
            self._stage.blog_edits[blog.pk] |= home


def _supersedes(record: PostRecord, post: Post) -> bool:
    """Whether it is a saved draft as the blog now has it, rather than our export or a summary."""
    return post.format == SAVED_DRAFT and record.id != post.uid and not record.excerpt
