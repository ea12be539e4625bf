"""The methods' settings in force: the defaults, with the operator's changes."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeAlias

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from suggestions.engine.fit_config import DEFAULT_FIT, FitConfig
from suggestions.engine.methods import BLOG_METHODS, DEFAULT_METHOD, POST_METHODS
from suggestions.engine.methods.socialtagger import LSA, SocialTagger
from suggestions.engine.suggesting import BlogMethod, Method
from suggestions.fitting.parameter_wording import explained, part_title
from suggestions.fitting.scheduling import request_fit
from suggestions.models import Parameters, PreviewRun
from tagger_site.errors import UserError

Values: TypeAlias = dict[str, float]

DEFAULTS: dict[str, Any] = {
    **{f"post.{name}": method for name, method in POST_METHODS.items()},
    **{f"blog.{name}": method for name, method in BLOG_METHODS.items()},
    "fit": DEFAULT_FIT,
}
LARGEST = 1000  # Far above any useful value, and below those that would stall a page or a fit.


@dataclass(frozen=True)
class InForce:
    parts: dict[str, Any]

    @property
    def posts(self) -> dict[str, Method]:
        return {name: self.parts[f"post.{name}"] for name in POST_METHODS}

    @property
    def blogs(self) -> dict[str, BlogMethod]:
        return {name: self.parts[f"blog.{name}"] for name in BLOG_METHODS}

    @property
    def fit(self) -> FitConfig:
        return self.parts["fit"]

    def values(self) -> dict[str, Values]:
        return {part: values_of(one) for part, one in self.parts.items()}


def values_of(part: Any) -> Values:
    return {one.name: getattr(part, one.name) for one in fields(part) if one.type in (int, float)}


def in_force() -> InForce:
    latest = Parameters.objects.values("part").annotate(last=Max("pk")).values("last")
    changed = dict(Parameters.objects.filter(pk__in=latest).values_list("part", "values"))
    return InForce(
        {part: replace(default, **changed.get(part, {})) for part, default in DEFAULTS.items()}
    )


def checked(changes: Mapping[str, Mapping[str, float]]) -> dict[str, Any]:
    """Every part, as it would be with these values changed."""
    parts = in_force().parts
    parts |= {part: _changed(parts[part], values) for part, values in changes.items()}
    for part in parts if "fit" in changes else changes:
        _check_within_fit(part, parts[part], parts["fit"])
    return parts


def _changed(present: Any, values: Mapping[str, float]) -> Any:
    kinds = {one.name: one.type for one in fields(present) if one.name in values_of(present)}
    for name, value in values.items():
        if name not in kinds:
            raise UserError(f"There is no parameter called {name}.")
        if not math.isfinite(value) or abs(value) > LARGEST:
            raise UserError(f"{name} must be a number of at most {LARGEST:,}.")
        if kinds[name] is int and value != int(value):
            raise UserError(f"{name} must be a whole number.")
    typed = {name: int(one) if kinds[name] is int else one for name, one in values.items()}
    try:
        return replace(present, **typed)
    except ValueError as error:
        raise UserError(f"These cannot be used: {error}.") from error


def _check_within_fit(part: str, method: object, fit: FitConfig) -> None:
    """Directions that were never fitted would silently count for nothing."""
    if not isinstance(method, SocialTagger | LSA):
        return
    limits = ["text_rank"] if isinstance(method, LSA) else ["directions", "text_rank", "tag_rank"]
    lowest = min(limits, key=lambda name: getattr(fit, name))
    if method.directions > (most := getattr(fit, lowest)):
        raise UserError(
            f"{part_title(part)} cannot have E = {method.directions} when the fit has "
            f"{explained('fit', lowest)[0].lower()} = {most}. Lower E, or raise that."
        )


@transaction.atomic
def change(changes: Mapping[str, Mapping[str, float]], user: User | None) -> None:
    """It counts at once. The refit gives the feedback from now on a model version of its own."""
    present = in_force().parts
    for part, wanted in checked(changes).items():
        if wanted != present[part]:
            Parameters.objects.create(part=part, values=values_of(wanted), user=user)
            if part == f"post.{DEFAULT_METHOD}":  # Stored suggestions are that method's.
                PreviewRun.objects.update(revision=0)
            request_fit()
