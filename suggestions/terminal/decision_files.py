"""Decisions from JSON Lines."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import TypeVar
from unicodedata import normalize

from django.contrib.auth.models import User

from corpus.importers import jsonl
from corpus.importers.files import File
from corpus.importers.values import shown
from corpus.models import Blog
from corpus.names import clean_name, tag_key
from suggestions.deciding.decisions import Action, Choice, checked_name, record
from tagger_site.database import batches
from tagger_site.errors import UserError

_ACTIONS = {"accept": Action.ACCEPTED, "reject": Action.REJECTED}
_KEYS = '"blog", "id", "tag" and "decision"'
_Value = TypeVar("_Value")


def read_choices(file: File) -> dict[Blog, list[Choice]]:
    """Every line of the file, checked against the corpus."""
    blogs = Blog.objects.live().in_bulk(field_name="name")

    @cache
    def posts_of(blog: Blog) -> dict[str, int]:
        return dict(blog.posts.live().values_list("uid", "pk"))

    def convert(row: jsonl.Row) -> tuple[Blog, Choice]:
        name, uid, tag, verb = (_required(row, key) for key in ("blog", "id", "tag", "decision"))
        if not (action := _ACTIONS.get(verb.strip().lower())):
            raise UserError(f'"decision" must be "accept" or "reject", not {shown(verb)}.')
        if not (blog := _look_up(blogs, name)):
            raise UserError(f"there is no blog called {shown(name)}; export_corpus prints names.")
        if not (post := _look_up(posts_of(blog), uid)):
            raise UserError(f"{shown(name)} has no post with the id {shown(uid)}.")
        return blog, Choice(post, checked_name(tag), action)

    choices = defaultdict(list)
    for blog, choice in jsonl.read_lines(file, convert, _KEYS):
        choices[blog].append(choice)
    return choices


def record_choices(blog: Blog, choices: list[Choice], user: User) -> Counter[str]:
    """Gives the number of decisions recorded, by action."""
    by_post = defaultdict(list)
    for choice in choices:
        by_post[choice.post].append(choice)
    done: Counter[str] = Counter()
    # Short transactions let review go on. A post's lines stay together, so that its last one wins.
    for posts in batches(list(by_post.values())):
        done.update(one.action for one in record(blog, [*chain(*posts)], user))
    return done


def _look_up(values: Mapping[str, _Value], name: str) -> _Value | None:
    """As written, or else as it looks: macOS and editors store accents in different ways."""
    if name in values:
        return values[name]
    forms = (normalize(form, clean_name(name)) for form in ("NFC", "NFD"))
    return next((values[form] for form in forms if form in values), None)


def _required(row: jsonl.Row, key: str) -> str:
    if not tag_key(value := jsonl.string(row, key)):
        raise UserError(f'"{key}" is missing or empty; each line needs {_KEYS}.')
    return value
