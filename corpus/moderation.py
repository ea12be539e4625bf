"""What an operator decides for the whole corpus. All of it is laid over the blogs' own taggings."""

from collections.abc import Collection, Iterable, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.utils import timezone

from corpus.changes import touch
from corpus.models import Blog, Rename, Tag, Tagging, TaggingQuerySet
from corpus.names import MAX_TAG_LENGTH, tag_key
from corpus.services import delete_unused_tags, tag_ids
from tagger_site.database import batches
from tagger_site.errors import UserError


@transaction.atomic
def set_excluded(blogs: Iterable[Blog], excluded: bool) -> list[Blog]:
    """Returns the blogs that changed."""
    changed = [blog for blog in blogs if blog.excluded != excluded]
    ids = [blog.pk for blog in changed]
    Blog.objects.filter(pk__in=ids).update(excluded=excluded)
    touch(ids, posts=True)
    return changed


def banned_keys() -> list[str]:
    # SQLite uses the index for a comparison, but not for a bare `WHERE banned`.
    return list(Tag.objects.filter(banned=Value(True)).values_list("key", flat=True))


def merges() -> dict[str, str]:
    return dict(Tag.objects.filter(merged_into__gt=0).values_list("key", "merged_into__key"))


def moderated(keys: Iterable[str]) -> dict[str, str | None]:
    """For each key that the operator merged, the one shown instead; for a banned one, None."""
    found = {}
    for batch in batches(list(keys)):
        tags = Tag.objects.filter(key__in=batch).exclude(banned=False, merged_into=None)
        for key, banned, target, target_banned in tags.values_list(
            "key", "banned", "merged_into__key", "merged_into__banned"
        ):
            found[key] = None if banned or target_banned else target
    return found


def tags_named(names: Iterable[str]) -> QuerySet[Tag]:
    """Creates those that no blog uses. Call inside the transaction that bans or merges them."""
    keys = list(dict.fromkeys(map(tag_key, names)))
    if not all(0 < len(key) <= MAX_TAG_LENGTH for key in keys):
        raise UserError(f"A tag's name must have from 1 to {MAX_TAG_LENGTH} characters.")
    return Tag.objects.filter(pk__in=tag_ids(keys).values())


def with_merged(tags: Iterable[Tag]) -> QuerySet[Tag]:
    """These tags, and those that go by their names."""
    ids = [tag.pk for tag in tags]
    return Tag.objects.filter(Q(pk__in=ids) | Q(merged_into__in=ids))


@transaction.atomic
def set_banned(tags: Iterable[Tag], banned: bool) -> list[Tag]:
    """Returns the tags that changed. Those merged into a tag share its fate."""
    changed = list(with_merged(tags).exclude(banned=banned).select_related("merged_into"))
    for tag in changed:
        target = tag.merged_into
        if not banned and target and target.banned and target not in changed:
            raise UserError(f"“{tag}” is merged into “{target}”. Unban that, or undo the merge.")
    _update(changed, banned=banned)
    delete_unused_tags([tag.pk for tag in changed])
    return changed


@transaction.atomic
def merge(tags: Collection[Tag], name: str) -> tuple[Tag, list[Tag]]:
    """Returns the tag that they now go by, and those that changed. No chain forms: a name that
    is itself merged stands for its target, and what was merged into these tags moves with them."""
    named = tags_named([name]).get()
    # Locked and read again, so that two merges at once cannot close a circle.
    involved = with_merged(tags) | Tag.objects.filter(pk__in=[named.pk, named.merged_into_id])
    rows = {tag.pk: tag for tag in involved.select_for_update(no_key=True).order_by("pk")}
    if rows[named.pk].merged_into_id != named.merged_into_id:
        raise UserError(f"“{named}” has just been merged by someone else. Please look again.")
    target = rows[named.merged_into_id or named.pk]
    if target != named and target in tags:
        raise UserError(f"“{named}” is already merged into “{target}”. Undo that merge first.")
    for tag in (*tags, target):
        if rows[tag.pk].banned:
            raise UserError(f"“{tag}” is banned. Unban it first.")
    moving = [tag for tag in rows.values() if target.pk not in (tag.pk, tag.merged_into_id)]
    if not moving:
        raise UserError(f"There is nothing to merge: these already go by “{target}”.")
    left = [tag.merged_into_id for tag in moving if tag.merged_into_id]
    _update(moving, merged_into=target)
    delete_unused_tags(left)
    return target, moving


@transaction.atomic
def unmerge(tags: Collection[Tag]) -> list[Tag]:
    """Parts these tags from their targets, and from what is merged into them. Returns those that
    go by their own names again."""
    parted = list(with_merged(tags).exclude(merged_into=None).select_related("merged_into"))
    _update(parted, merged_into=None)
    delete_unused_tags([pk for tag in parted for pk in (tag.pk, tag.merged_into_id) if pk])
    return parted


def readers_taggings() -> TaggingQuerySet:
    return Tagging.objects.current().filter(source=Tagging.Source.READER)


@transaction.atomic
def withdraw(taggings: QuerySet[Tagging]) -> int:
    """Of these, the readers'. The rows stay, so that the same bookmarks cannot bring them back."""
    rows = readers_taggings().filter(pk__in=taggings.values("pk"))
    blogs = list(rows.values_list("blog", flat=True).distinct())
    count = rows.update(withdrawn_at=timezone.now())
    touch(blogs, posts=True)
    return count


def deactivate(users: Collection[User], by: User) -> None:
    for user in users:
        if user == by:
            raise UserError("You cannot deactivate your own account.")
        if user.is_superuser and not by.is_superuser:
            raise UserError(f"Only a superuser can deactivate {user}.")
    User.objects.filter(pk__in=[user.pk for user in users]).update(is_active=False)


def _update(tags: Sequence[Tag], **fields: object) -> None:
    """Also tells the blogs that use these tags, or have renamed a tag to one of them."""
    Tag.objects.filter(pk__in=[tag.pk for tag in tags]).update(**fields)
    using = Tagging.objects.filter(tag__in=tags).values_list("blog", flat=True).distinct()
    keys, renames = {tag.key for tag in tags}, Rename.objects.filter(undone=False)
    renaming = (blog for blog, name in renames.values_list("blog", "name") if tag_key(name) in keys)
    touch([*using, *renaming], posts=True)
