"""A summary in words, for the page and the command alike. It stays short for any import."""

from collections import defaultdict
from dataclasses import dataclass

from corpus.importers.values import label
from corpus.importing.summary import BlogSummary, Summary

_CHANGES = ("added", "updated", "unchanged", "hidden")
_COUNTS = (*_CHANGES, "drafts", "restricted")
_KINDS_NAMED = 8
_NOTES_SHOWN = 10


@dataclass(frozen=True)
class Cause:
    reason: str
    places: list[str]


def counted(count: int, noun: str) -> str:
    if count != 1 and not noun.endswith("s"):
        noun = noun[:-1] + "ies" if noun.endswith(("ly", "ry")) else noun + "s"
    return f"{count:,} {noun}"


def total(blogs: list[BlogSummary]) -> BlogSummary:
    sums = {name: sum(getattr(blog, name) for blog in blogs) for name in _COUNTS}
    return BlogSummary(0, "", "", **sums, reference=False)


def changes(blog: BlogSummary) -> str:
    counts = {name: getattr(blog, name) for name in _CHANGES}
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "no posts"


def notes(summary: Summary) -> list[str]:
    """Sentences on all that the counts of changes leave unsaid."""
    whole, lines = total(summary.blogs), []
    if whole.hidden:
        lines.append("Hidden posts have left the source. They keep their tags and decisions.")
    secluded = [counted(whole.drafts, "draft")] * bool(whole.drafts)
    secluded += [counted(whole.restricted, "restricted post")] * bool(whole.restricted)
    if secluded:
        lines.append(f"Kept from other users: {' and '.join(secluded)}.")
    if kinds := sorted(summary.not_posts.items(), key=lambda kind: -kind[1]):
        named = [counted(count, label(kind, 40).replace("_", " ")) for kind, count in kinds]
        rest = sum(count for _, count in kinds[_KINDS_NAMED:])
        named[_KINDS_NAMED:] = [counted(rest, "other item")] * bool(rest)
        lines.append(f"Left out as not posts: {', '.join(named)}.")
    lines += [label(note, 400) for note in summary.notes[:_NOTES_SHOWN]]
    if unshown := len(summary.notes[_NOTES_SHOWN:]):
        lines.append(f"… and {counted(unshown, 'more such note')}.")
    if marks := summary.bookmarks:
        lines.append(
            f"{counted(marks.matched, 'bookmark')} matched a post or blog here, "
            f"and gave {counted(marks.tags_added, 'new reader tag')}."
        )
        if marks.private:
            lines.append(f"Kept from other users: {counted(marks.private, 'private bookmark')}.")
        if marks.unmatched:
            lines.append(f"Not kept: {counted(marks.unmatched, 'bookmark')} that matched nothing.")
    return lines


def skipped_heading(summary: Summary) -> str:
    if summary.neighbours:
        return f"{counted(len(summary.skipped), 'neighbour')} could not be added"
    return f"{counted(len(summary.skipped), 'item')} skipped"


def causes(summary: Summary) -> list[Cause]:
    """What was skipped, by reason, the commonest first."""
    places = defaultdict(list)
    for skipped in summary.skipped:
        places[label(skipped.reason, 400)].append(label(skipped.path))
    return sorted((Cause(*pair) for pair in places.items()), key=lambda one: -len(one.places))
