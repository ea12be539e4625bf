"""A suggestion's evidence, in words."""

from collections.abc import Iterable

from corpus.models import Post
from suggestions.engine.snapshot import Result, Suggestion
from tagger_site.database import batches

_TITLE_LENGTH = 60


def example_titles(results: Iterable[Result]) -> dict[int, str]:
    """The engine gives as examples only posts of the blog that asked."""
    ids = list({one.example for result in results for one in result.suggestions if one.example})
    return {
        post: title if len(title) <= _TITLE_LENGTH else f"{title[:_TITLE_LENGTH]}…"
        for batch in batches(ids)
        for post, title in Post.objects.filter(pk__in=batch)
        .exclude(title="")
        .values_list("pk", "title")
    }


def reason(suggestion: Suggestion, titles: dict[int, str], unit: str) -> str:
    """`unit` is what the neighbours were: "post" or "blog"."""
    if suggestion.renews:
        return f"Like your “{suggestion.renews}”, for the year of this post"
    parts = (_words(suggestion), _fit(suggestion), _posts(suggestion, titles, unit))
    if text := "; ".join(filter(None, parts)):
        return text[0].upper() + text[1:]
    if suggestion.own:
        return "One of your tags"
    if not suggestion.score:
        return "Part of one of your tags"
    return "Other blogs use it for texts with such words"


def _words(suggestion: Suggestion) -> str:
    in_text = suggestion.mentions - suggestion.in_title
    times = {0: "", 1: "once in the text", 2: "twice in the text"}.get(
        in_text, f"{in_text} times in the text"
    )
    places = " and ".join(filter(None, ["in the title" * suggestion.in_title, times]))
    form = " or a form of it" * suggestion.varies
    return f"“{suggestion.words}”{form} appears {places}" if places else ""


def _fit(suggestion: Suggestion) -> str:
    if not (share := suggestion.fitting_share):
        return ""
    return f"could fit {'most' if share > 0.5 else 'many' if share > 0.2 else 'some'} of your posts"


def _posts(suggestion: Suggestion, titles: dict[int, str], unit: str) -> str:
    votes = suggestion.votes
    if suggestion.example in titles:
        count = f"{votes} similar posts, such as" if votes > 1 else "your similar post"
        return f"on {count} “{titles[suggestion.example]}”"
    if votes:
        return f"on {votes} of the closest {unit}s"
    return f"on {suggestion.uses} of your posts" if suggestion.uses else ""
