from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from corpus import access
from corpus.aliases import aliases_of
from corpus.models import Post
from corpus.names import clean_name, tag_key
from corpus.vocabulary import Term, vocabulary
from suggestions.deciding.bans import own_bans
from suggestions.deciding.history import batch_entries
from suggestions.models import Batch
from suggestions.views.paging import page_of, posts_page

TAGS_PER_PAGE = 100
_NEARLY_ALL = 2 / 3  # Of the tagged posts.
_FEWEST_FOR_NEARLY_ALL = 5


@require_GET
@never_cache
def tags(request: HttpRequest, pk: int, which: str) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    terms, aliases, search = vocabulary(blog), aliases_of(blog), request.GET.get("q", "")
    posts = {key: term.posts for key, term in terms.items()}
    tagged = len(set().union(*posts.values()))
    least, most = {
        "all": (1, tagged),
        "once": (1, 1),
        "everywhere": (max(_FEWEST_FOR_NEARLY_ALL, _NEARLY_ALL * tagged), tagged),
    }[which]
    wanted = tag_key(search)
    found = {aliases.resolve(key, "")[0] for key in (*terms, *aliases.targets) if wanted in key}
    keys = [key for key in terms if key in found and least <= len(posts[key]) <= most]
    if request.GET.get("order") == "name":
        keys.sort()
    page, banned = page_of(request, keys, TAGS_PER_PAGE), own_bans(blog, aliases_of(blog))
    lone = {key: min(posts[key]) for key in page if len(posts[key]) == 1}
    titles = dict(Post.objects.filter(pk__in=lone.values()).values_list("pk", "title"))
    rows = [
        (terms[key].name, len(posts[key]), titles.get(lone.get(key, 0)), key in banned)
        for key in page
    ]
    context = {"blog": blog, "tab": which, "page": page, "rows": rows, "search": search}
    return render(request, "suggestions/tidy/tags.html", context | {"tagged": tagged})


@require_GET
@never_cache
def tag(request: HttpRequest, pk: int) -> HttpResponse:
    """An old name leads to the tag that it now stands for."""
    blog = access.reviewed_blog(request, pk)
    asked, terms, aliases = request.GET.get("tag", ""), vocabulary(blog), aliases_of(blog)
    key, name = aliases.of_name(clean_name(asked))
    term = terms.get(key) or Term()
    renames = [
        batch.pk
        for batch in Batch.objects.in_force(blog, Batch.Kind.RENAME).select_related("rename")
        if batch.rename and aliases.of_name(batch.rename.name)[0] == key
    ]
    context = {
        "blog": blog,
        "name": term.name if key in terms else name,
        "aliases": sorted(aliases.keys_of(key) - {key}),
        "entries": batch_entries(blog, renames).values(),
        "ban": own_bans(blog, aliases).get(key),
        "page": posts_page(request, blog, dict.fromkeys(term.posts, ())),
        "completions": [term.name for other, term in terms.items() if other != key],
    }
    return render(request, "suggestions/tidy/tag.html", context)


@require_GET
@never_cache
def rules(request: HttpRequest, pk: int, kind: Batch.Kind) -> HttpResponse:
    """The aliases, the tags never suggested, or those kept apart."""
    blog = access.reviewed_blog(request, pk)
    page = page_of(request, Batch.objects.in_force(blog, kind).values_list("pk", flat=True))
    found = batch_entries(blog, list(page))
    context = {"blog": blog, "tab": kind, "page": page, "entries": [found[key] for key in page]}
    return render(request, "suggestions/tidy/rules.html", context)
