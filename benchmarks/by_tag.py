"""How well the search by tag finds posts from which a tag was hidden.

python -m benchmarks.by_tag [BENCH]

Half of the blogs fit the weights and the cut-offs, which are written to the engine. The figures
are those of the other half. Each blog is alone, and a quarter of its posts have lost all tags.
The other posts keep the tag ("untagged posts"), or a quarter of them lose it too ("some hidden"),
or all but two do ("two kept"), or all ("made up"). Or the blog has no other tag, and this one
only on the half of its posts that name it most ("first tag"). Or only that quarter has tags
("few tagged").
"""

import json
import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import sets
from suggestions.engine.arrays import Array
from suggestions.engine.best.pairs import Features
from suggestions.engine.finding.clues import Clues
from suggestions.engine.finding.search import SCALES_FILE, Scale
from suggestions.engine.layer import Layer
from suggestions.engine.model import empty_model
from suggestions.engine.view import BlogView

TAGS_PER_BLOG, LEAST_USES = 20, 3
# Authors leave out tags that fit, so a post that counts as wrong here is often right.
TICKED_PRECISION, LEAST_CHANCE = 0.7, 0.07
SITUATIONS = ("untagged posts", "some hidden", "two kept", "made up", "first tag", "few tagged")


@dataclass(frozen=True)
class Trial:
    situation: str
    kind: str
    features: Features
    right: Array  # (n_nominees,)
    hidden: int
    by_text: tuple[int, int]  # How many posts a plain search finds, and how many are right.


def trials(blog: str, posts: Sequence[sets.Post]) -> Iterator[Trial]:
    chance, own = random.Random(blog), sets.snapshot(posts)
    layer = Layer(empty_model(), sets.number(blog), own)
    twin_key, ids = layer.analyzer.twin_key, own.posts.ids.tolist()
    plain = {
        post: " ".join(text).casefold() for post, text in zip(ids, own.read_texts(ids), strict=True)
    }
    having, names = defaultdict(set), {}
    for tagging in own.taggings:
        having[twin_key(tagging.name)].add(tagging.post)
        names[twin_key(tagging.name)] = tagging.name
    # Nobody knows what the posts that the author never tagged should have.
    judged = set().union(*having.values())
    bare = set(chance.sample(ids, len(ids) // 4))
    tags = [tag for tag in having if len(having[tag]) >= LEAST_USES]
    for tag in chance.sample(tags, min(TAGS_PER_BLOG, len(tags))):
        left = chance.sample(sorted(having[tag] - bare), len(having[tag] - bare))
        its_posts = [post for post in posts if sets.post_number(post) in having[tag]]
        naming = list(map(sets.post_number, sets.by_mentions(names[tag], its_posts)))
        shown: tuple[Collection[int], ...] = (
            left,
            left[len(left) // 4 :],
            left[:2],
            [],
            naming[: len(naming) // 2],
            having[tag] & bare,
        )
        for situation, kept in zip(SITUATIONS, map(set, shown), strict=True):
            hidden = having[tag] - kept
            if not hidden or (not kept and situation != "made up"):
                continue
            taggings = [
                one
                for one in own.taggings
                if one.post in kept or (one.post not in bare and twin_key(one.name) != tag)
            ]
            if situation == "first tag":
                taggings = [one for one in taggings if twin_key(one.name) == tag]
            elif situation == "few tagged":
                taggings = [one for one in own.taggings if one.post in bare]
            clues = Clues(BlogView(layer, taggings), names[tag], (), own.read_texts)
            nominees = clues.ids[clues.places]
            rows = np.isin(nominees, list(judged))
            words = names[tag].casefold().replace("-", " ")
            found = {
                post
                for post in judged - kept
                if words in plain[post] or names[tag].casefold() in plain[post]
            }
            yield Trial(
                situation,
                clues.kind,
                {name: column[rows] for name, column in clues.features.items()},
                np.isin(nominees[rows], list(hidden)),
                len(hidden),
                (len(found), len(found & hidden)),
            )


def fit_scale(some: Sequence[Trial]) -> Scale:
    columns = {
        name: np.concatenate([trial.features[name] for trial in some]) for name in some[0].features
    }
    names = [name for name, column in columns.items() if column.std() > 1e-6]
    right = np.concatenate([trial.right for trial in some])
    # A blog's few huge tags must not drown its many ordinary ones.
    weights = np.concatenate([np.full(len(one.right), one.hidden**-0.25) for one in some])
    table = np.column_stack([columns[name] for name in names]).astype(float)
    model = LogisticRegression(C=3, solver="newton-cholesky").fit(table, right, weights)
    fitted = dict(zip(names, model.coef_[0].round(3).tolist(), strict=True))
    scale = Scale(fitted, round(float(model.intercept_[0]), 3), 1, LEAST_CHANCE)
    scores = scale.scores(columns)
    cuts = (np.arange(20, 96) / 100).tolist()
    likely = next(cut for cut in cuts if right[scores >= cut].mean() >= TICKED_PRECISION)
    return replace(scale, likely=likely)


def summary(counts: Sequence[tuple[int, int]], some: Sequence[Trial]) -> str:
    """Precision over all the posts found, and recall as a mean over tags."""
    found, right = np.array(counts).T
    recall = np.mean(right / [trial.hidden for trial in some])
    return f"{right.sum() / found.sum():.2f} / {recall:.2f}"


def main() -> None:
    corpora = (sets.bench_folder() / name / "corpus.jsonl.gz" for name in ("blogs", "languages"))
    blogs = sets.by_blog([post for corpus in corpora for post in sets.read(corpus)])
    halves: tuple[list[Trial], list[Trial]] = ([], [])
    for blog, posts in blogs.items():
        halves[sets.number(blog) % 2].extend(trials(blog, posts))
    scales = {
        kind: fit_scale([trial for trial in halves[0] if trial.kind == kind])
        for kind in ("used", "early", "new")
    }
    stored = {kind: asdict(scale) for kind, scale in scales.items()}
    SCALES_FILE.write_text(json.dumps(stored, indent=2) + "\n")

    print(f"Precision / recall on {sum(sets.number(blog) % 2 for blog in blogs)} held-out blogs\n")
    print("| Situation | Tags | Ticked | Listed | Text search |\n|---|---|---|---|---|")
    for situation in SITUATIONS:
        some = [trial for trial in halves[1] if trial.situation == situation]
        ticked = [trial.right[scales[trial.kind].ticked(trial.features)] for trial in some]
        listed = [trial.right[scales[trial.kind].listed(trial.features)] for trial in some]
        counts = [[(len(found), found.sum()) for found in lists] for lists in (ticked, listed)]
        cells = [summary(one, some) for one in (*counts, [trial.by_text for trial in some])]
        print(f"| {situation} | {len(some)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
