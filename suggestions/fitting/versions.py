"""Model versions: publishing one, opening the current one, rolling back, removing old ones."""

import logging
from collections.abc import Iterable

import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from corpus.models import Blog
from suggestions.engine.storage import UnreadableModel
from suggestions.fitting import model_files, parameters
from suggestions.fitting.model_files import UNFITTED, Fitted
from suggestions.fitting.scheduling import request_fit
from suggestions.models import ModelVersion, Placement, PreviewRun, Shard
from tagger_site.database import batches
from tagger_site.errors import UserError

logger = logging.getLogger(__name__)

State = ModelVersion.State
KEPT_VERSIONS = 3
CONDEMNED = ""  # The fingerprint of a version that holds something that must be forgotten.


def current_versions() -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(state=State.CURRENT)


def current(**whose: int) -> tuple[ModelVersion | None, Fitted]:
    """A `shard`'s model, or a `blog`'s own. One that cannot be read is refitted, not served."""
    version = current_versions().filter(**whose).first()
    if not version:
        return None, UNFITTED
    try:
        return version, opened(version)
    except UnreadableModel as error:
        if not current_versions().filter(pk=version.pk).update(state=State.UNREADABLE):
            return current(**whose)  # A newer one replaced it while we were opening it.
        logger.warning("%s cannot be read and will be refitted: %s", version, error)
        placed = Placement.objects.filter(blog=version.blog_id or 0)
        request_fit(version.shard_id or placed.values_list("shard", flat=True).first())
        return None, UNFITTED
    except model_files.Unreachable as error:
        logger.warning("%s cannot be fetched: %s", version, error)
        earlier = ModelVersion.objects.filter(state=State.KEPT, **whose).order_by("-pk")
        at_hand = next((one for one in earlier if model_files.is_here(one.folder_name)), None)
        return at_hand, opened(at_hand) if at_hand else UNFITTED


def opened(version: ModelVersion) -> Fitted:
    if model_files.is_copied() and not model_files.is_here(version.folder_name):
        # A machine that never fits has no other occasion to drop its old copies.
        in_use = _folders_in_use()
        model_files.remove_local(
            lambda name: name not in in_use and not model_files.is_being_written(name)
        )
    return model_files.load(version.folder_name)


def publish(
    version: ModelVersion, fitted: Fitted, shard: int, replacing: ModelVersion | None
) -> None:
    """Save a new version of this shard's model, or of the own model of one of its blogs."""
    version.posts, version.tags = len(fitted.model.posts), len(fitted.model.vocabulary)
    version.folder_name = model_files.save(fitted, shard)
    earlier = ModelVersion.objects.filter(
        shard=version.shard_id, blog=version.blog_id, state__in=[State.CURRENT, State.KEPT]
    )
    kept = [one.pk for one in earlier.order_by("-pk") if _may_keep(one, fitted)][:KEPT_VERSIONS]
    owner = Blog.objects.filter(pk=version.blog_id) if version.blog_id else _shard(shard)
    with transaction.atomic():
        rolled_back_meanwhile = earlier.filter(held=True).exclude(
            pk=replacing.pk if replacing else 0
        )
        if owner.select_for_update(no_key=True).exists() and not rolled_back_meanwhile.exists():
            earlier.exclude(pk__in=kept).update(state=State.RETIRED, held=False)
            earlier.update(state=State.KEPT, held=False)
            version.save()


def _may_keep(version: ModelVersion, successor: Fitted) -> bool:
    """An old version must not keep words of a post that has since been withdrawn."""
    if version.blog_id or version.fingerprint == CONDEMNED:
        return False
    try:
        return bool(np.isin(opened(version).model.posts.ids, successor.model.posts.ids).all())
    except (UnreadableModel, model_files.Unreachable):
        return False


def roll_back(version: ModelVersion, user: User) -> None:
    """Serve a kept version, with its parameters, until the operator asks for a refit."""
    kept = ModelVersion.objects.filter(pk=version.pk, state=State.KEPT)
    try:
        if kept.exists():
            opened(version)
    except (UnreadableModel, model_files.Unreachable) as error:
        raise UserError(f"{version} cannot be read: {error}") from error
    with transaction.atomic():
        if not (_shard(version.shard_id).select_for_update(no_key=True).exists() and kept.exists()):
            raise UserError(f"{version} is not one of the earlier versions that are kept.")
        current_versions().filter(shard=version.shard_id).update(state=State.KEPT, held=False)
        kept.update(state=State.CURRENT, held=True)
        PreviewRun.objects.filter(blog__placement__shard=version.shard_id).update(revision=0)
        request_fit(version.shard_id)  # Which leaves the model be, and renews stored suggestions.
        parameters.change(version.parameters, user)


def condemn(blog_ids: Iterable[int]) -> None:
    """Have the next fit replace, and then delete, each version that these blogs may have taught.
    Call it before deleting them."""
    for blogs in batches(list(blog_ids)):
        shards = Placement.objects.filter(blog__in=blogs).values("shard")
        taught = ModelVersion.objects.filter(
            Q(shard__in=shards) | Q(blog__placement__shard__in=shards)
        )
        taught.filter(state=State.KEPT).update(state=State.RETIRED)
        taught.filter(state=State.CURRENT).update(fingerprint=CONDEMNED, held=False)
        # A blog's own model may still lie among the files of a shard that the blog has left.
        folders = taught.filter(blog__in=blogs).values_list("folder_name", flat=True)
        for shard in {*shards.values_list("shard", flat=True), *map(model_files.shard_of, folders)}:
            request_fit(shard)


def remove_old_files(shard: int | None = None) -> None:
    """Those of this shard, whose lock the caller holds, and of shards that are gone."""
    ModelVersion.objects.filter(
        shard=None, blog=None, state__in=[State.CURRENT, State.KEPT]
    ).update(state=State.RETIRED)
    others = set(Shard.objects.exclude(pk=shard or 0).values_list("pk", flat=True))
    in_use = _folders_in_use()
    model_files.remove(
        lambda name: name.split(".")[0] not in in_use and model_files.shard_of(name) not in others
    )


def _folders_in_use() -> set[str]:
    usable = ModelVersion.objects.filter(state__in=[State.CURRENT, State.KEPT])
    return set(usable.values_list("folder_name", flat=True))


def _shard(pk: int | None) -> QuerySet[Shard]:
    return Shard.objects.filter(pk=pk or 0)
