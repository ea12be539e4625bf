"""Two model versions, side by side."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corpus.models import Post
from suggestions.asking.queries import queries_for
from suggestions.asking.scoring import Corpus, Scorer
from suggestions.engine.methods import DEFAULT_METHOD, METHOD_NAMES
from suggestions.engine.storage import UnreadableModel
from suggestions.feedback.rates import DESIGNS, by_version
from suggestions.fitting import versions
from suggestions.fitting.model_files import Unreachable
from suggestions.fitting.parameter_wording import differences, part_title
from suggestions.fitting.parameters import DEFAULTS
from suggestions.models import ModelVersion
from tagger_site.errors import UserError

Row = tuple[str, object, object]

_POSTS, _TAGS = 4, 6
_DRAWN = 100  # Some may no longer be public.


class Example(NamedTuple):
    post: Post
    tags: Sequence[str]
    lists: list[list[tuple[str, bool]]]  # For each version, (name, whether the other lacks it).


def facts(old: ModelVersion, new: ModelVersion) -> list[Row]:
    def of(version: ModelVersion) -> dict[str, object]:
        return {
            "State": version.get_state_display() + ", held" * version.held,
            "Serves": version.blog or version.shard or "-",
            "Fitted": version.created_at,
            "Posts": f"{version.posts:,}",
            "Tags": f"{version.tags:,}",
            "Time to fit": f"{version.seconds:,.1f} s",
        }

    return [(label, value, of(new)[label]) for label, value in of(old).items()]


def parameters(old: ModelVersion, new: ModelVersion) -> list[Row]:
    return [
        (f"{part_title(part)}: {label}", before, after)
        for part, values in new.parameters.items()
        for label, before, after in differences(part, old.parameters.get(part, {}), values)
    ]


def most_changed(old: ModelVersion, new: ModelVersion) -> str:
    """The method whose suggestions show the difference best."""
    changed = [part for part, one in new.parameters.items() if old.parameters.get(part) != one]
    methods = [method for method in METHOD_NAMES if f"post.{method}" in changed]
    return next(iter(methods), "socialtagger" if "fit" in changed else DEFAULT_METHOD)


def take_rates(old: ModelVersion, new: ModelVersion) -> list[Row]:
    judged = by_version([old.pk, new.pk])
    rows: list[Row] = []
    for design in DESIGNS:
        first, second = (
            {one.method: one.take for one in judged[version.pk].get(design, ())}
            for version in (old, new)
        )
        rows += [
            (f"{title}. {design.label}", first.get(method) or "-", second.get(method) or "-")
            for method, title in METHOD_NAMES.items()
            if first.get(method) or second.get(method)
        ]
    return rows


def examples(pair: Sequence[ModelVersion], method: str, draw: int) -> list[Example]:
    """What each version, with the parameters that it had, suggests today for a few public posts."""
    corpus, part, found = Corpus(), f"post.{method}", []
    for post in _sample(pair, draw):
        [query], lists = queries_for(post.blog, [post]), []
        for version in pair:
            asked = replace(DEFAULTS[part], **version.parameters.get(part, {}))
            [result] = Scorer(corpus, post.blog, version=version).posts(asked, [query], _TAGS)
            lists.append([one.name for one in result.suggestions])
        common = set(lists[0]) & set(lists[1])
        marked = [[(name, name not in common) for name in names] for names in lists]
        found.append(Example(post, query.tags, marked))
    return found


def _sample(pair: Sequence[ModelVersion], draw: int) -> list[Post]:
    known = []
    for version in pair:
        if version.blog_id:
            raise UserError(f"{version} is one blog's own, and holds posts that are not public.")
        if version.state not in (ModelVersion.State.CURRENT, ModelVersion.State.KEPT):
            raise UserError(f"{version} can no longer suggest: its files are gone.")
        try:
            known.append(versions.opened(version).model.posts.ids)
        except (UnreadableModel, Unreachable) as error:
            raise UserError(f"{version} cannot be read: {error}") from error
    shared = np.intersect1d(known[0], known[1]).tolist()
    drawn = random.Random(draw).sample(shared, min(_DRAWN, len(shared)))
    public = Post.objects.public().select_related("blog").in_bulk(drawn)
    if not public:
        raise UserError("These versions have no public post in common.")
    return [public[pk] for pk in drawn if pk in public][:_POSTS]
