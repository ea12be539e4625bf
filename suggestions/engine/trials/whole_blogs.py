"""SocialTagger's table 3 and its sweeps: whole blogs against their readers' tags."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from corpus.names import tag_key
from suggestions.engine.arrays import Array
from suggestions.engine.fitting import fit
from suggestions.engine.methods import METHOD_NAMES, PAPER_PRESET
from suggestions.engine.metrics import Outcome, estimate, resampled_f
from suggestions.engine.trials.asking import Readers, ask_blogs, top_ten
from suggestions.engine.trials.findings import Row, Section, counted, gain_text, setting_text
from suggestions.engine.trials.setup import Setup
from suggestions.engine.trials.splits import MOST_BLOGS, shuffled
from suggestions.engine.trials.sweeps import STEPS, Sweep
from tagger_site.charts import Point

TABLE = "SocialTagger's table"
PAPER_SWEEPS = "SocialTagger's sweeps, from the paper's settings"
OUR_SWEEPS = "SocialTagger's sweeps for whole blogs, from the settings in force"

_MEASURES = ["Precision", "Recall", "F"]
_PUBLISHED = {
    "Author tags": (0.1474, 0.3378, 0.2052),
    "LSA": (0.2484, 0.3381, 0.2864),
    "SocialTagger": (0.3057, 0.3412, 0.3225),
}


def against_readers(setup: Setup, readers: Readers, *, from_file: bool) -> list[Section]:
    authors: dict[int, dict[str, str]] = defaultdict(dict)
    for tagging in setup.corpus.taggings:
        authors[tagging.blog][tagging.key] = tagging.name
    if why := _why_unsupported(readers, len(authors)):
        return [Section(title, unsupported=why) for title in (TABLE, "SocialTagger's sweeps")]
    # Real readers agree with some author somewhere. A file where none does was made that way.
    with_own = not from_file or any(
        tag_key(name) in authors[blog] for blog, names in readers.items() for name in names
    )
    scored = {blog: readers[blog] for blog in shuffled(np.sort([*readers]))[:MOST_BLOGS].tolist()}

    papers, ours = (
        [Sweep(methods["socialtagger"], name, setup.config) for name in STEPS]
        for methods in (PAPER_PRESET, setup.blog_methods)
    )
    in_force = ("lsa", "socialtagger", "best")
    methods = [*PAPER_PRESET.values(), *(setup.blog_methods[name] for name in in_force)]
    methods += [method for sweep in papers + ours for method in sweep.methods.values()]
    model = fit(setup.corpus, setup.config, setup.stage(0, 0.1, "Learning from whole blogs"))
    report = setup.stage(0.1, 0.35, "Scoring whole blogs against readers' tags")
    found = ask_blogs(model, setup.corpus, scored, methods, report, with_own=with_own)

    table: dict[str, tuple[str, list[Outcome]]] = {}
    if with_own:
        given = [Outcome(blog, scored[blog], [*authors[blog].values()]) for blog in sorted(scored)]
        table["authors"] = "Author tags", given
    for name in ("lsa", "socialtagger"):
        title = f"{METHOD_NAMES[name]}, the paper's settings"
        table[f"{name}-paper"] = title, found[PAPER_PRESET[name]]
    for name in in_force:
        title = f"{METHOD_NAMES[name]}, in force, top ten"
        table[name] = title, top_ten(found[setup.blog_methods[name]])
    setup.outcomes["readers"] = {name: outcomes for name, (_, outcomes) in table.items()}

    def score(cut: Callable[[list[Outcome]], list[Outcome]]) -> Callable[[Any], dict[str, Array]]:
        return lambda method: dict(zip(_MEASURES, resampled_f(cut(found[method])), strict=True))

    paper_notes = [
        f"One value of {setting_text(asdict(papers[0].base))} changes at a time, and all the tags"
        " that pass are scored. On other data, the paper found this E, K and both cut-offs best."
    ]
    our_notes = [
        f"One value of {setting_text(asdict(ours[0].base))} changes at a time, and the top ten"
        " are scored."
    ]
    return [
        _table(setup, table, len(readers), with_own),
        Section(
            PAPER_SWEEPS,
            paper_notes,
            figures=[one.figure(score(list), len(scored)) for one in papers],
        ),
        Section(
            OUR_SWEEPS,
            our_notes,
            figures=[one.figure(score(top_ten), len(scored), "blog.socialtagger") for one in ours],
        ),
    ]


def _why_unsupported(readers: Readers, tagged_blogs: int) -> str:
    if not readers:
        return "No public blog has tags from readers. Import bookmarks, or give a file of them."
    if tagged_blogs < 2:
        return f"It needs two blogs with their authors' tags, and has {tagged_blogs}."
    return ""


def _table(
    setup: Setup, table: dict[str, tuple[str, list[Outcome]]], available: int, with_own: bool
) -> Section:
    scores = {name: resampled_f(outcomes) for name, (_, outcomes) in table.items()}
    rows = [Row(title, [*map(estimate, scores[name])]) for name, (title, _) in table.items()]
    rows += [Row(name, [*map(Point, cells)], published=True) for name, cells in _PUBLISHED.items()]
    which = counted(available, "blog")
    if available > MOST_BLOGS:
        which = f"a seeded sample of {MOST_BLOGS} of the {which}"
    lead = estimate(scores["socialtagger-paper"][-1] - scores["lsa-paper"][-1])
    notes = [
        f"Tags for {which} that readers have tagged, matched with the readers' by stem."
        " No model learns from readers' tags.",
        f"At the paper's settings, SocialTagger's F minus LSA's is {gain_text(lead)}.",
    ]
    notes += [
        f"In force for {METHOD_NAMES[name]}: {setting_text(asdict(setup.blog_methods[name]))}."
        for name in ("lsa", "socialtagger")
    ]
    if not with_own:
        notes.append(
            "There is no author-tags row: the file gives no blog a tag that it already has. It is"
            " taken to leave those out, so only tags that a blog lacks are scored."
        )
    return Section(TABLE, notes, _MEASURES, rows)
