"""Proposed merges. In their form, row N has the fields `name-N` (several) and `keep-N`."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from corpus import access
from corpus.models import Blog
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from suggestions.deciding import batches, notices
from suggestions.deciding.decisions import checked_name
from suggestions.models import Batch
from suggestions.tidying.proposals import Spellings, merge_all, proposals, spellings_of
from suggestions.views.tidy_changes import finish, show, tidy_view
from tagger_site.errors import UserError

# The list is not paged, since each answer would shift the later pages.
MOST_SHOWN = 100
_TITLES_SHOWN = 2


class Spelling(NamedTuple):
    name: str
    uses: int
    titles: list[str]
    optional: bool  # Names that differ only in case are one tag, and merge together.

    @property
    def more(self) -> int:
        return self.uses - len(self.titles)


@require_GET
@tidy_view
def proposed(request: HttpRequest, blog: Blog) -> HttpResponse:
    spellings = spellings_of(vocabulary(blog))
    merges = proposals(blog, spellings)
    shown = merges[:MOST_SHOWN]
    names = _with_posts(blog, spellings, [(merge.keep, *merge.others) for merge in shown])
    rows = list(zip((merge.reason for merge in shown), names, strict=True))
    later = len(merges) - len(shown)
    return show(request, blog, "proposals", rows=rows, later=later, tags=spellings)


@require_POST
@tidy_view
def preview(request: HttpRequest, blog: Blog) -> HttpResponse:
    """By POST only because a hundred merges do not fit in an address."""
    merges, spellings = _chosen(request), spellings_of(vocabulary(blog))
    posts = {post for names in merges for name in names[1:] for post in spellings.get(name, ())}
    rows = _with_posts(blog, spellings, merges)
    return show(request, blog, "merges", rows=rows, changing=len(posts))


@require_POST
@tidy_view
def merge(request: HttpRequest, blog: Blog) -> HttpResponse:
    return _answer(request, blog, merge_all(blog, _chosen(request), access.user_of(request)))


@require_POST
@tidy_view
def keep_apart(request: HttpRequest, blog: Blog) -> HttpResponse:
    made = batches.note(blog, Batch.Kind.APART, _chosen(request)[0], access.user_of(request))
    return _answer(request, blog, [made] if made else [])


def _answer(request: HttpRequest, blog: Blog, made: list[Batch]) -> HttpResponse:
    if not request.headers.get("HX-Request"):
        return finish(request, blog, *made)
    if not made:
        return show(request, blog, "_outcome")
    undo, sentence = notices.undo_address(made), notices.summary(made)
    return show(request, blog, "_outcome", undo=undo, sentence=sentence, kind=made[0].kind)


def _chosen(request: HttpRequest) -> list[list[str]]:
    """The names of the row whose button was pressed, or of each ticked row; first, that to keep."""
    rows = request.POST.getlist("only") or request.POST.getlist("row")[:MOST_SHOWN]
    if not rows:
        raise UserError("Tick at least one merge first.")
    merges = []
    for row in rows:
        names = [request.POST.get(f"keep-{row}", ""), *request.POST.getlist(f"name-{row}")]
        merges.append(list(dict.fromkeys(map(checked_name, names))))
    if any(len(names) < 2 for names in merges):
        raise UserError("Include at least two names.")
    return merges


def _with_posts(
    blog: Blog, spellings: Spellings, merges: Sequence[Sequence[str]]
) -> list[list[Spelling]]:
    titles = dict(blog.posts.live().values_list("pk", "title"))

    def spelling(name: str, keys: list[str]) -> Spelling:
        posts = sorted(spellings.get(name, ()))
        first = [titles.get(post) or "Untitled" for post in posts[:_TITLES_SHOWN]]
        return Spelling(name, len(posts), first, len(keys) > 2 and keys.count(tag_key(name)) == 1)

    return [[spelling(name, [*map(tag_key, names)]) for name in names] for names in merges]
