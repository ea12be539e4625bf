"""Asking the engine on a blog's behalf, with the corpus as it is at this moment."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from weakref import WeakKeyDictionary

from corpus import moderation
from corpus.models import Blog, Post
from suggestions.asking.fresh_taggings import own_taggings, public_taggings
from suggestions.asking.snapshots import snapshot
from suggestions.engine import snapshot as engine
from suggestions.engine.languages import detect_language
from suggestions.engine.layer import Layer
from suggestions.engine.methods.socialtagger import LSA, SocialTagger
from suggestions.engine.model import Model
from suggestions.engine.snapshot import Query, Result
from suggestions.engine.suggesting import BlogMethod, Method
from suggestions.engine.view import BlogView
from suggestions.fitting import parameters, shards, versions
from suggestions.fitting.model_files import Fitted
from suggestions.many.screening import Screen
from suggestions.models import ModelVersion, Placement
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import active_jobs

_NO_BLOG = 0
LEARNING = "Still learning from this blog's posts. Suggestions will appear shortly."


class Shared:
    """A shard's model, and the state of its blogs."""

    def __init__(self, version: ModelVersion | None, fitted: Fitted) -> None:
        self.version, self.fitted = version, fitted
        blogs = Blog.objects.filter(placement__shard=(version and version.shard_id) or 0)
        rows = blogs.values_list("pk", "revision", "text_revision", "demo", "owner")
        self._revisions = {pk: (revision, text) for pk, revision, text, _, _ in rows}
        self._demo_owners = {pk: owner for pk, _, _, demo, owner in rows if demo}

    def changes_since(self, fitted: Fitted, viewer: Blog) -> dict[int, Sequence[engine.Tagging]]:
        """The public taggings of the other blogs that the model has wrong for this viewer."""
        seen = dict(fitted.revisions.tolist())
        changed: dict[int, Sequence[engine.Tagging]] = {}
        for blog in fitted.model.by_blog.blogs.tolist():
            if blog not in self._revisions:
                changed[blog] = []
                continue
            revision, text_revision = self._revisions[blog]
            if blog != viewer.pk and revision != seen.get(blog):
                changed[blog] = public_taggings(blog, text_revision).at(revision)
        unseen: dict[int, Sequence[engine.Tagging]] = {
            blog: []
            for blog, owner in self._demo_owners.items()
            if not (viewer.demo and owner == viewer.owner_id)
        }
        return changed | unseen


class Corpus:
    """The parameters and the models in force, read once for a page or a command."""

    def __init__(self) -> None:
        self.methods = parameters.in_force()
        fitted = versions.current_versions().exclude(shard=None)
        self._shards = list(fitted.values_list("shard", flat=True))
        self._shared = cache(lambda shard: Shared(*versions.current(shard=shard)))

    def is_fitted(self) -> bool:
        return any(self._shared(shard).version for shard in self._shards)

    def serving(self, blog: Blog | None, sample: Sequence[str]) -> Shared:
        """The blog's shard or, while it has none with a model, the most similar that has."""
        if len(self._shards) < 2:
            return self._shared(max(self._shards, default=0))
        placed = Placement.objects.filter(blog=blog.pk if blog else 0, shard__in=self._shards)
        if shard := placed.values_list("shard", flat=True).first():
            return self._shared(shard)
        sample = shards.sample_of(blog.pk) if blog else sample
        return self._shared(shards.nearest(sample, self._shards))


# What is derived from a model goes when the model does.
_layers = WeakKeyDictionary[Fitted, Callable[[int, int, str], Layer]]()


def _layer(fitted: Fitted, blog: Blog, language: str) -> Layer:
    read = _layers.get(fitted) or lru_cache(maxsize=64)(partial(_read_layer, fitted.model))
    return _layers.setdefault(fitted, read)(blog.pk, blog.text_revision, language)


def _read_layer(model: Model, blog_id: int, _text_revision: int, language: str) -> Layer:
    return Layer(model, blog_id, snapshot(Post.objects.live().filter(blog=blog_id), []), language)


class Scorer:
    """Suggestions for one blog. For a blog that is not stored, pass `sample` texts of it."""

    def __init__(
        self,
        corpus: Corpus,
        blog: Blog | None,
        sample: Sequence[str] = (),
        version: ModelVersion | None = None,  # A shard's, in place of the current one.
    ) -> None:
        self.corpus = corpus
        self.blog = blog or Blog(pk=_NO_BLOG, revision=0, text_revision=0)
        self._language = "" if blog else detect_language(sample)
        self._views: dict[Fitted, BlogView] = {}
        self._screens = cache(partial(Screen, self.blog))
        self._own: Fitted | None = None
        self.shared = (
            Shared(version, versions.opened(version)) if version else corpus.serving(blog, sample)
        )
        self.version = self.shared.version
        if blog and not version:
            own, fitted = versions.current(blog=blog.pk)
            if own:
                self.version, self._own = own, fitted

    def posts(
        self, method: Method, queries: Sequence[Query], limit: int, view: BlogView | None = None
    ) -> list[Result]:
        view = view or self.view(self._own if _needs_spaces(method) else None)
        screen = self.screen(view.layer)
        queries = [
            replace(
                query,
                tags=[screen.aliases.of_name(name)[1] for name in query.tags],
                rejected=[*query.rejected, *screen.barred.on(query.post or 0)],
            )
            for query in queries
        ]
        results = method.suggest_posts(view, queries, limit)
        return [
            self._excuse(method, view, screen.barred.respelled(query.post, result))
            for query, result in zip(queries, results, strict=True)
        ]

    def whole_blog(self, method: BlogMethod, depth: int | None = None) -> Result:
        # An own model holds only samples of other blogs, so it serves only when there are none.
        alone = not len(self.shared.fitted.model.posts)
        view = self.view(self._own if alone else None)
        result = method.suggest_blog(view, self.screen(view.layer).barred.on(None), depth)
        return self._excuse(method, view, result)

    def screen(self, layer: Layer) -> Screen:
        return self._screens(layer.analyzer.language)

    def view(self, fitted: Fitted | None = None) -> BlogView:
        fitted = fitted or self.shared.fitted
        if fitted not in self._views:
            layer = _layer(fitted, self.blog, self._language)
            changed = self.shared.changes_since(fitted, self.blog)
            taggings = own_taggings(self.blog.pk, self.blog.text_revision).at(self.blog.revision)
            screen = self.screen(layer)
            wishes = engine.Wishes(
                screen.recent_rejections(), screen.aliases.names, screen.never, moderation.merges()
            )
            self._views[fitted] = BlogView(layer, taggings, changed, wishes)
        return self._views[fitted]

    def _excuse(self, method: object, view: BlogView, result: Result) -> Result:
        unread = len(view.layer.posts) and not view.layer.fitted.any()
        waiting = _needs_spaces(method) and unread and not self._own and not result.suggestions
        learning = waiting and active_jobs().filter(task=Job.Task.FIT).exists()
        return replace(result, note=LEARNING) if learning else result


def _needs_spaces(method: object) -> bool:
    return isinstance(method, SocialTagger | LSA)
