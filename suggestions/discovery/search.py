"""Finding topics by a typed name: completions first, then near matches."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from corpus.moderation import moderated
from corpus.names import tag_key
from suggestions.discovery.models import Handle, Topic
from tagger_site.database import insert_rows

# Chinese and Japanese have no spaces, so a word may start at any character.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|(?:[^\W_\u3040-\u30ff\u3400-\u9fff]|[+#])+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_MOST_WORDS, _HANDLE_LENGTH = 8, 40
_MOST_SPELLINGS = 5
_CANDIDATES, _LEAST_LIKENESS = 300, 0.75


def topic_ids(keys: Sequence[str]) -> dict[str, int]:
    """Creating those that are new."""
    ids = dict(Topic.objects.filter(key__in=keys).order_by().values_list("key", "pk"))
    created = Topic.objects.bulk_create(Topic(key=key) for key in keys if key not in ids)
    handles = (
        (topic.pk, text[:_HANDLE_LENGTH].encode())
        for topic in created
        for text in [*_endings(topic.key), _backwards(_endings(topic.key)[0])]
    )
    insert_rows(Handle, ["topic_id", "text"], handles)
    return ids | {topic.key: topic.pk for topic in created}


def topic_named(name: str) -> Topic | None:
    key = tag_key(name)
    shown = moderated([key]).get(key, key)
    return Topic.objects.filter(key=shown).first() if shown else None


def matching_topics(typed: str, most: int) -> list[Topic]:
    if not (key := tag_key(typed)):
        return []
    plain = _endings(key)[0]
    # A short start has more completions than are read, so the popular ones are looked at too.
    popular = Topic.objects.values_list("pk", "key")[:_CANDIDATES]
    ids = {pk for pk, other in popular if _completes(plain, other)} | set(_starting(plain).values())
    exact = topic_named(key)
    found = [*filter(None, [exact]), *Topic.objects.filter(pk__in=ids)[:most]]
    if len(found) < most:
        found += _near(plain, most)
    return list(dict.fromkeys(found))[:most]


def other_spellings(topic: Topic) -> list[Topic]:
    """Different tags, which a reader would take for one: `open source` and `open-source`."""
    plain = _endings(topic.key)[0]
    handles = Handle.objects.filter(text=_backwards(plain)[:_HANDLE_LENGTH].encode())
    others = Topic.objects.filter(pk__in=handles.values("topic")).exclude(pk=topic.pk)
    return list(others[:_MOST_SPELLINGS])


def _backwards(plain: str) -> str:
    return "\n" + plain[::-1]  # No name contains the mark, so these handles stay apart.


def _endings(key: str) -> list[str]:
    """The name from each of its words on, without accents, spaces or punctuation."""
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", key)))
    words = _WORD.findall(bare) or [key]
    return ["".join(words[start:]) for start in range(min(len(words), _MOST_WORDS))]


def _completes(plain: str, key: str) -> bool:
    return any(ending.startswith(plain) for ending in _endings(key))


def _starting(start: str) -> dict[str, int]:
    low = start[:_HANDLE_LENGTH].encode()
    handles = Handle.objects.filter(text__gte=low, text__lt=low + b"\xff").order_by("text")
    return dict(handles.values_list("topic__key", "topic")[:_CANDIDATES])


def _near(plain: str, most: int) -> list[Topic]:
    """One slip leaves either the start or the end of a name as it was."""
    half = max(1, (len(plain) - 1) // 2)
    candidates = _starting(plain[:half]) | _starting(_backwards(plain[-half:]))
    spellings = {key: _endings(key)[0] for key in candidates}
    close = get_close_matches(plain, set(spellings.values()), most, _LEAST_LIKENESS)
    topics = Topic.objects.filter(key__in=[key for key in spellings if spellings[key] in close])
    return sorted(topics, key=lambda topic: close.index(spellings[topic.key]))
