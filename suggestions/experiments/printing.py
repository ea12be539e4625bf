"""The findings as plain text, and what they rest on as files for another scorer."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from corpus.models import Blog, Post
from suggestions.engine.trials.findings import SCORE_FORMAT, Findings, Section, gain_text
from suggestions.engine.trials.setup import Outcomes

_WIDTH = 100


def as_text(findings: Findings) -> str:
    notes = [*findings.notes, "Figures in brackets are 95% bootstrap intervals."]
    lines = [textwrap.fill(note, _WIDTH) for note in notes]
    for section in findings.sections:
        lines += ["", section.title, "=" * len(section.title), *_section(section)]
    return "\n".join(lines)


def _section(section: Section) -> Iterator[str]:
    notes = [f"Not run. {section.unsupported}"] if section.unsupported else section.notes
    yield from (textwrap.fill(note, _WIDTH) for note in notes)
    if section.rows:
        rows = [
            (
                row.name + " (published, on other data)" * row.published,
                [cell.text(SCORE_FORMAT) if cell else "" for cell in row.cells],
            )
            for row in section.rows
        ]
        yield from _table([("", section.columns), *rows])
    for chart, caption, proposal in section.figures:
        heading = (f"{chart.title}: {chart.x_title}", [one.name for one in chart.series])
        yield from _table([heading, *chart.rows()])
        if caption:
            yield caption + (f" The gain is {gain_text(proposal.gain)}." if proposal else "")


def _table(rows: Sequence[tuple[str, Sequence[str]]]) -> Iterator[str]:
    lines = [[name, *cells] for name, cells in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield ""
    yield from ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def save_outcomes(outcomes: Outcomes, folder: Path) -> None:
    """SPLIT.truth.jsonl and each SPLIT.METHOD.jsonl. A post's id is led by its blog's name."""
    for split, by_method in outcomes.items():
        cases = next(iter(by_method.values()))
        blogs = Blog.objects.in_bulk({one.blog for one in cases})
        posts = Post.objects.in_bulk({one.post for one in cases})
        names = [str(blogs.get(one.blog, one.blog)) for one in cases]
        ids = [
            {"id": f"{name}/{posts[one.post].uid}" if one.post in posts else name, "blog": name}
            for one, name in zip(cases, names, strict=True)
        ]
        _write(folder / f"{split}.truth.jsonl", ids, (one.truth for one in cases))
        for method, answers in by_method.items():
            _write(folder / f"{split}.{method}.jsonl", ids, (one.suggested for one in answers))


def _write(path: Path, ids: list[dict[str, Any]], tags: Iterable[Sequence[str]]) -> None:
    lines = (json.dumps(one | {"tags": names}) for one, names in zip(ids, tags, strict=True))
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
