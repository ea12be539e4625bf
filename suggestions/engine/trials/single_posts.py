"""The experiments on held-out posts: the four methods, AutoTag's table 1, and the sweeps."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.fitting import fit
from suggestions.engine.methods import METHOD_NAMES
from suggestions.engine.metrics import (
    RANKING_MEASURES,
    Outcome,
    estimate,
    near_overlap,
    ranking,
    resampled,
)
from suggestions.engine.model import Model
from suggestions.engine.snapshot import Snapshot
from suggestions.engine.suggesting import Method
from suggestions.engine.trials import splits
from suggestions.engine.trials.asking import ask_posts
from suggestions.engine.trials.findings import (
    ENOUGH_BLOGS,
    Row,
    Section,
    Unsupported,
    counted,
    gain_text,
    setting_text,
)
from suggestions.engine.trials.setup import Setup
from suggestions.engine.trials.splits import Split
from suggestions.engine.trials.sweeps import Sweep
from tagger_site.charts import Point

AUTOTAG = "AutoTag's table"
SWEEPS = "SocialTagger's sweeps for posts, from the settings in force"
SPLITS: dict[str, tuple[str, Callable[[Snapshot], Split]]] = {
    "time": ("All methods, split by time", splits.by_time),
    "random": ("All methods, split at random", splits.at_random),
    "blog": ("All methods, split by blog", splits.by_blog),
}
_PUBLISHED = [
    Row("AutoTag, 6,000 posts", [Point(0.40), Point(0.49)], published=True),
    Row("AutoTag, 30 posts", [Point(0.38), Point(0.47)], published=True),
    Row("AutoTag, 30 posts judged by a person", [Point(0.59), None], published=True),
]


def on_held_out_posts(setup: Setup) -> list[Section]:
    """AutoTag's table and the sweeps use the first split that the corpus supports."""
    made, sections = {}, {}
    for name, (title, cut) in SPLITS.items():
        if name != "random" or "time" not in made:
            try:
                made[name] = cut(setup.corpus)
            except Unsupported as why:
                sections[name] = Section(title, unsupported=str(why))
    why_none = "" if made else sections["random"].unsupported
    sections.pop("random", None)  # It only stands in, so nobody misses it.
    first = [Section(title, unsupported=why_none) for title in (AUTOTAG, SWEEPS)]
    for number, (name, split) in enumerate(made.items()):
        at = 0.8 if number else 0.35
        stage = setup.stage(at, at + 0.1, f"Learning, for the {name} split")
        model = fit(split.training, setup.config, stage)
        sections[name] = _compare(setup, name, split, model, at + 0.1)
        if not number:
            first = [_autotag(setup, name, split, model), _sweeps(setup, name, split, model)]
    return [first[0], *(sections[name] for name in SPLITS if name in sections), first[1]]


def _scope(outcomes: Sequence[Outcome], available: int) -> str:
    blogs = len({one.blog for one in outcomes})
    text = f"Scored: {counted(len(outcomes), 'post')} of {counted(blogs, 'blog')}"
    if available > len(outcomes):
        text += f", a seeded sample of {available:,}"
    if blogs == 1:
        return f"{text}. The intervals are over posts."
    rough = ", and with so few they are rough" if blogs < ENOUGH_BLOGS else ""
    return f"{text}. The intervals are over blogs{rough}."


def _compare(setup: Setup, name: str, split: Split, model: Model, at: float) -> Section:
    stage = setup.stage(at, at + 0.1, f"Scoring all methods on the {name} split")
    found = ask_posts(model, split.sampled(), setup.post_methods.values(), stage)
    outcomes = setup.outcomes[name] = {key: found[one] for key, one in setup.post_methods.items()}
    scores = {METHOD_NAMES[key]: resampled(one, ranking) for key, one in outcomes.items()}
    winner, second, *_ = sorted(scores, key=lambda method: -scores[method][0, 0])
    lead = gain_text(estimate(scores[winner][0] - scores[second][0]))
    notes = [
        split.description,
        f"{_scope(outcomes['best'], len(split.held_out.posts))} Each blog counts the same.",
        f"{winner}'s nDCG@5 minus {second}'s is {lead}.",
        "Best comes with statistics from some public blogs, and is flattered where those are here.",
    ]
    rows = [
        Row(method, [estimate(ndcg), *(Point(float(one[0])) for one in others)])
        for method, (ndcg, *others) in scores.items()
    ]
    return Section(SPLITS[name][0], notes, list(RANKING_MEASURES), rows)


def _autotag(setup: Setup, name: str, split: Split, model: Model) -> Section:
    rich = np.array([len(split.truth[post]) >= 3 for post in split.held_out.posts.ids.tolist()])
    if not rich.any():
        return Section(AUTOTAG, unsupported="No held-out post has three or more tags.")
    asked = replace(split, held_out=splits.only(split.held_out, rich)).sampled(evenly=False)
    boosted = setup.post_methods["autotag"]
    plain = replace(boosted, boost=1)
    found = ask_posts(model, asked, [boosted, plain], setup.stage(0.55, 0.6, "Scoring AutoTag"))
    perfect = [one._replace(suggested=one.truth) for one in found[plain]]
    helped, unhelped, ceiling = (
        resampled(one, near_overlap, pooled=True) for one in (found[boosted], found[plain], perfect)
    )
    gains = [gain_text(estimate(gain)) for gain in helped - unhelped]
    notes = [
        f"Posts with three or more tags from the {name} split, matched by string distance.",
        f"{_scope(perfect, int(rich.sum()))} Each post counts the same.",
        "A new blog has no earlier tags to boost."
        if name == "blog"
        else f"The boost changes precision by {gains[0]} and recall by {gains[1]}.",
    ]
    rows = [
        Row(f"AutoTag, own tags boosted {boosted.boost:g} times", [*map(estimate, helped)]),
        Row("AutoTag, without the boost", [*map(estimate, unhelped)]),
        Row("The most that any list could score", [Point(float(one[0])) for one in ceiling]),
    ]
    return Section(AUTOTAG, notes, ["Precision@10", "Recall@10"], rows + _PUBLISHED)


def _sweeps(setup: Setup, name: str, split: Split, model: Model) -> Section:
    base = setup.post_methods["socialtagger"]
    sweeps = [Sweep(base, one, setup.config) for one in ("directions", "neighbours", "reoccur")]
    methods = [method for sweep in sweeps for method in sweep.methods.values()]
    stage = setup.stage(0.6, 0.8, "Trying other settings for posts")
    found = ask_posts(model, split.sampled(), methods, stage)

    def score(method: Method) -> dict[str, Array]:
        return {"nDCG@5": resampled(found[method], ranking)[0]}

    blogs = len({one.blog for one in found[base]})
    figures = [sweep.figure(score, blogs, "post.socialtagger") for sweep in sweeps]
    note = (
        f"One value of {setting_text(asdict(base))} changes at a time, on the {name} split."
        " The scored posts come without tags, so co-occurrence has nothing to test."
    )
    return Section(SWEEPS, [note], figures=figures)
