"""Which blog the posts of a source go into."""

from dataclasses import dataclass
from itertools import count
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.db.models import QuerySet

from corpus.importers.records import Source
from corpus.models import Blog
from corpus.names import clean_name
from tagger_site.errors import UserError

MAX_NAME_LENGTH = 240


@dataclass(frozen=True)
class Destination:
    owner: User  # Of any blog that the import creates.
    name: str = ""  # The user's choice, which overrides the source's.
    private: bool = False
    demo: bool = False
    any_owner: bool = False  # An operator's command may update anyone's blog.

    def blog_for(self, record_name: str, source: Source) -> Blog:
        """An existing blog, or a new and staged one."""
        chosen = clean_name(self.name) or record_name
        title = chosen or clean_name(source.name)[: MAX_NAME_LENGTH // 2] or "My blog"
        if len(title) > MAX_NAME_LENGTH:
            raise UserError(f"A blog's name may have at most {MAX_NAME_LENGTH} characters.")
        if not chosen and source.url:
            if same_site := self._blogs().filter(url=source.url).first():
                return same_site
            namesake = self._named(title)
            if namesake and namesake.url:
                # Another site with the same title: its post ids would overwrite this one's posts.
                address = urlsplit(source.url)
                title = f"{title} ({address.netloc}{address.path.rstrip('/')})"[:MAX_NAME_LENGTH]
        return self._named(title) or self._create(title, source.url)

    def _blogs(self) -> QuerySet[Blog]:
        blogs = Blog.objects.order_by("pk")
        return blogs if self.any_owner else blogs.filter(owner=self.owner)

    def _named(self, name: str) -> Blog | None:
        blogs = self._blogs()
        return blogs.filter(name=name).first() or blogs.filter(owner=self.owner, title=name).first()

    def _create(self, title: str, url: str) -> Blog:
        names = (title if number == 1 else f"{title} ({number})" for number in count(1))
        name = next(name for name in names if not Blog.objects.filter(name=name).exists())
        return Blog.objects.create(
            owner=self.owner, name=name, title=title, url=url, demo=self.demo, staged=True
        )
