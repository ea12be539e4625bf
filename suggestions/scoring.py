"""Asking the engine on a blog's behalf, with the corpus as it is at this moment."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog, Post
from suggestions import parameters, versions
from suggestions.engine import snapshot as engine
from suggestions.engine.languages import detect_language
from suggestions.engine.layer import Layer
from suggestions.engine.methods.socialtagger import LSA, SocialTagger
from suggestions.engine.snapshot import Query, Result
from suggestions.engine.suggesting import BlogMethod, Method
from suggestions.engine.view import BlogView
from suggestions.fresh_taggings import own_taggings, public_taggings
from suggestions.snapshots import snapshot
from suggestions.standings import Rejections, rejections
from suggestions.versions import Fitted

_NO_BLOG = 0
LEARNING = "Still learning from this blog's posts. Suggestions will appear shortly."


class Corpus:
    """The shared model and the state of every blog, read once for a page or a command."""

    def __init__(self) -> None:
        self.version, self.fitted = versions.current()
        self.methods = parameters.in_force()
        rows = Blog.objects.values_list("pk", "revision", "text_revision", "demo", "owner")
        self._revisions = {pk: (revision, text) for pk, revision, text, _, _ in rows}
        self._demo_owners = {pk: owner for pk, _, _, demo, owner in rows if demo}
        self.with_own_model = set(versions.current_versions().values_list("blog", flat=True))

    def changes_since(self, fitted: Fitted, viewer: Blog) -> dict[int, list[engine.Tagging]]:
        """The public taggings of the other blogs that the model has wrong for this viewer."""
        seen = dict(zip(*fitted.revisions.T.tolist(), strict=True))
        changed: dict[int, list[engine.Tagging]] = {}
        for blog in fitted.model.by_blog.blogs.tolist():
            if blog not in self._revisions:
                changed[blog] = []
                continue
            revision, text_revision = self._revisions[blog]
            if blog != viewer.pk and revision != seen.get(blog):
                changed[blog] = public_taggings(blog, text_revision).at(revision)
        unseen: dict[int, list[engine.Tagging]] = {
            blog: []
            for blog, owner in self._demo_owners.items()
            if not (viewer.demo and owner == viewer.owner_id)
        }
        return changed | unseen


@lru_cache(maxsize=8)
def _layer(fitted: Fitted, blog_id: int, _text_revision: int, language: str) -> Layer:
    own = snapshot(Post.objects.live().filter(blog=blog_id), [])
    return Layer(fitted.model, blog_id, own, language)


class Scorer:
    """Suggestions for one blog. For a blog that is not stored, pass `sample` texts of it."""

    def __init__(self, corpus: Corpus, blog: Blog | None, sample: Sequence[str] = ()) -> None:
        self.corpus = corpus
        self.blog = blog or Blog(pk=_NO_BLOG, revision=0, text_revision=0)
        self._language = "" if blog else detect_language(sample)
        self._views: dict[Fitted, BlogView] = {}
        self._own: Fitted | None = None
        self.version = corpus.version
        if self.blog.pk in corpus.with_own_model:
            version, fitted = versions.current(self.blog.pk)
            if version:
                self.version, self._own = version, fitted

    def posts(self, method: Method, queries: Sequence[Query], limit: int) -> list[Result]:
        rejected = self._rejections.by_post
        queries = [
            replace(
                query,
                tags=[self._aliases.of_name(name)[1] for name in query.tags],
                rejected=[*query.rejected, *rejected.get(query.post or 0, ())],
            )
            for query in queries
        ]
        view = self.view(self._own if _needs_spaces(method) else None)
        results = method.suggest_posts(view, queries, limit)
        return [self._excuse(method, view, result) for result in results]

    def whole_blog(self, method: BlogMethod) -> Result:
        # An own model holds only samples of other blogs, so it serves only when there are none.
        alone = not len(self.corpus.fitted.model.posts)
        view = self.view(self._own if alone else None)
        result = method.suggest_blog(view, self._rejections.by_post.get(None, ()))
        return self._excuse(method, view, result)

    @cached_property
    def _rejections(self) -> Rejections:
        return rejections(self.blog, self._aliases)

    @cached_property
    def _aliases(self) -> Aliases:
        return aliases_of(self.blog)

    def view(self, fitted: Fitted | None = None) -> BlogView:
        fitted = fitted or self.corpus.fitted
        if fitted not in self._views:
            layer = _layer(fitted, self.blog.pk, self.blog.text_revision, self._language)
            changed = self.corpus.changes_since(fitted, self.blog)
            taggings = own_taggings(self.blog.pk, self.blog.text_revision).at(self.blog.revision)
            aliases = {key: name for key, (_, name) in self._aliases.targets.items()}
            wishes = engine.Wishes(self._rejections.recent, aliases, self._rejections.never)
            self._views[fitted] = BlogView(layer, taggings, changed, wishes)
        return self._views[fitted]

    def _excuse(self, method: object, view: BlogView, result: Result) -> Result:
        unread = len(view.layer.posts) and not view.layer.fitted.any()
        waiting = _needs_spaces(method) and unread and not self._own and not result.suggestions
        return replace(result, note=LEARNING) if waiting else result


def _needs_spaces(method: object) -> bool:
    return isinstance(method, SocialTagger | LSA)
