"""A listed blog's taggings as readers see them: one mark for each tag on each post."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Q

from corpus.aliases import aliases_of
from corpus.models import Blog, Tagging
from corpus.moderation import moderated
from suggestions.discovery import ranking
from suggestions.discovery.visibility import Gate

Source = Tagging.Source
_ERASED = 0  # Readers whose accounts are gone count as one person.


class Mark(NamedTuple):
    """The columns of an `Entry` that come from the corpus."""

    name: str
    authored: bool
    accepted: bool
    readers: list[int]
    voice: int
    time: float
    focus: float


class _Given(NamedTuple):
    name: str
    source: str
    user: int
    time: float


def voice_of(blog: Blog) -> int:
    """An account has one voice. But the blogs that an operator brings in are other people's."""
    return -blog.pk if blog.owner.is_superuser else blog.owner_id


def read_marks(blog: Blog, where: Q) -> dict[tuple[str, int | None], Mark]:
    """By key and post."""
    given, owner, marks = _read(blog, where), voice_of(blog), {}
    own_tags = Counter(
        post for (_, post), some in given.items() if any(o.source != Source.READER for o in some)
    )
    for (key, post), some in given.items():
        readers = sorted({one.user for one in some if one.source == Source.READER})
        own = [one for one in some if one.source != Source.READER]
        marks[key, post] = Mark(
            name=(own or some)[0].name,
            authored=any(one.source == Source.AUTHOR for one in own),
            accepted=any(one.source == Source.ACCEPTED for one in own),
            readers=readers,
            voice=owner if own else readers[0],
            time=some[0].time,
            focus=ranking.focus(own_tags[post]) if own else ranking.READER_FOCUS,
        )
    return marks


def _read(blog: Blog, where: Q) -> dict[tuple[str, int | None], list[_Given]]:
    taggings = Tagging.objects.public().filter(where, blog=blog).order_by("pk")
    rows = list(taggings.values_list("post", "tag__key", "name", "source", "user", "post__date"))
    gate = Gate(blog) if any(row[3] == Source.READER for row in rows) else None
    aliases = aliases_of(blog)
    instead = moderated({aliases.resolve(row[1], "")[0] for row in rows})
    given: dict[tuple[str, int | None], list[_Given]] = defaultdict(list)
    for post, key, name, source, user, date in rows:
        if gate and source == Source.READER and not gate.admits(post, name):
            continue
        key, name = aliases.resolve(key, name)
        if shown := instead.get(key, key):
            time = date.timestamp() if date else 0.0
            given[shown, post].append(
                _Given(name if shown == key else shown, source, user or _ERASED, time)
            )
    return given
