"""A file's suggestions as a person reads them."""

from unicodedata import combining, east_asian_width

from corpus.importers.values import storable
from corpus.names import clean_name
from suggestions.asking.answers import Answer
from suggestions.terminal.post_files import PostFile

_WIDEST_COLUMN = 30


def table(file: PostFile, answer: Answer, *, probabilities: bool) -> str:
    """Text goes through `clean_name`, so that a post cannot send the terminal control codes."""
    names = [clean_name(one["name"]) + " (new)" * one["new"] for one in answer["tags"]]
    column = min(_WIDEST_COLUMN, max(map(_width, names), default=0))
    lines = [clean_name(storable(str(file.path)))]
    for name, one in zip(names, answer["tags"], strict=True):
        score = f"{one['score']:4.0%}" if probabilities else f"{one['score']:.2f}"
        lines.append(
            f"  {score}  {name}{' ' * (column - _width(name))}  {clean_name(one['reason'])}"
        )
    if not names:
        lines.append(f"  {answer.get('note', 'No tag is likely enough; --top 5 shows the best.')}")
    if file.pending:
        lines.append(f"  Accepted, but not in the file: {clean_name(', '.join(file.pending))}")
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else not combining(char) for char in text)
