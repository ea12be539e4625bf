"""Which blog the posts of a source go into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet

from corpus.importing.recognition import Newcomer
from corpus.models import Blog
from corpus.names import clean_name
from corpus.services import MAX_TITLE_LENGTH
from tagger_site.errors import UserError
from tagger_site.locks import lock_until_commit

BLOG_REMOVED = "The blog was removed in the meantime."


@dataclass(frozen=True)
class Destination:
    owner: User  # Of any blog that the import creates.
    name: str = ""  # The user's choice, which overrides the source's.
    private: bool = False
    demo: bool = False
    any_owner: bool = False  # An operator's command may update anyone's blog.
    reference: bool = False  # The blog is a neighbour's.
    blog: Blog | None = None  # The blog to update, where the caller knows it.

    def blog_for(self, record_name: str, posts: Newcomer) -> Blog:
        """An existing blog, or a new and staged one. Two sites never share a blog by accident,
        since the ids or paths of one would overwrite the other's posts."""
        if self.blog:
            if not (blog := Blog.objects.filter(pk=self.blog.pk).first()):
                raise UserError(BLOG_REMOVED)
            return blog
        own = Blog.objects.reviewed().filter(owner=self.owner, site=posts.site)
        if self.reference and posts.site and own.exists():
            raise UserError("This is your own blog, so it is not added as a neighbour.")
        # Names in JSON Lines are the user's, whereas a platform's are only titles.
        listed = record_name if posts.source.format == "jsonl" else ""
        if chosen := clean_name(self.name) or listed:
            return self._chosen(chosen, posts)
        title = (record_name or clean_name(posts.source.name))[: MAX_TITLE_LENGTH // 2] or "My blog"
        return self._recognised(posts) or self._titled(title, posts)

    def _chosen(self, name: str, posts: Newcomer) -> Blog:
        if len(name) > MAX_TITLE_LENGTH:
            raise UserError(f"A blog's name may have at most {MAX_TITLE_LENGTH} characters.")
        blog = self._named(name, posts)
        if not blog and not self.name:  # `export_corpus` prints reference blogs too.
            blog = self._within_reach().filter(name=name).first()
        if blog and posts.is_elsewhere(blog) and not posts.shares_posts(blog, named=True):
            raise UserError(
                f"{blog.title} came from {blog.url}, but this is {posts.source.url}, "
                "with other posts. Give it a name of its own."
            )
        return blog or self._create(name, posts)

    def _recognised(self, posts: Newcomer) -> Blog | None:
        # Staged blogs are unfinished, such as the other blogs of one archive.
        blogs = self._blogs().filter(demo=False, staged=False)
        same_site = blogs.filter(site=posts.site) if posts.site else blogs.none()
        for blog in sorted(same_site, key=lambda blog: blog.owner_id != self.owner.pk):
            if not posts.contradicts(blog):
                return blog
        if posts.source.format == "jsonl":
            return None
        return next(filter(posts.shares_posts, posts.lookalikes(blogs)), None)

    def _titled(self, title: str, posts: Newcomer) -> Blog:
        # Loose files add to the blog of their name. Any other source must prove that it belongs.
        loose = posts.source.format in ("jsonl", "markdown") and not posts.source.complete
        for numbered in _numbered(title):
            if not (blog := self._named(numbered, posts)):
                break
            if not blog.staged and (
                (loose and not posts.is_elsewhere(blog)) or posts.shares_posts(blog)
            ):
                return blog
        return self._create(numbered, posts)

    def _within_reach(self) -> QuerySet[Blog]:
        blogs = Blog.objects.order_by("pk")
        return blogs if self.any_owner and not self.reference else blogs.filter(owner=self.owner)

    def _blogs(self) -> QuerySet[Blog]:
        return self._within_reach().filter(reference=self.reference)

    def _named(self, name: str, posts: Newcomer) -> Blog | None:
        own = self._blogs().filter(owner=self.owner)
        if blog := self._blogs().filter(name=name).first() or own.filter(title=name).first():
            return blog
        # Where someone else had the name, a retitled blog's first title is its name less a number.
        if Blog.objects.filter(name=name).exists():
            numbered = own.filter(name__regex=rf"^{re.escape(name)} \([0-9]+\)$")
            return next(filter(posts.repeats_a_text, numbered.exclude(title=F("name"))), None)
        return None

    @transaction.atomic
    def _create(self, title: str, posts: Newcomer) -> Blog:
        # Pages show only the title, so that a name taken by someone else stays their secret. A
        # neighbour leaves the plain name to the site's author.
        names = _numbered(f"{title} (neighbour)" if self.reference else title)
        lock_until_commit("blog-names")
        return Blog.objects.create(
            owner=self.owner,
            name=next(name for name in names if not Blog.objects.filter(name=name).exists()),
            title=title,
            url=posts.source.url,
            site=posts.site,
            demo=self.demo,
            reference=self.reference,
            staged=True,
            staged_after=0,
        )


def _numbered(title: str) -> Iterator[str]:
    return (title if number == 1 else f"{title} ({number})" for number in count(1))
