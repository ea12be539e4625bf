"""The accuracy tables of docs/benchmarks.md. No setting is chosen from them.

python -m benchmarks.accuracy [BENCH]
"""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import sets, train
from benchmarks.installation import Installation
from suggestions.engine.best.method import Best
from suggestions.engine.fitting import fit
from suggestions.engine.methods import POST_METHODS
from suggestions.engine.metrics import Outcome, match_key, ndcg, precision_recall_f
from suggestions.engine.model import Model

TASKS = {
    "blogs": ["next-post", "new-blog"],
    "community": ["next-post", "new-blog"],
    "languages": ["next-post"],
}
OUTER_FOLDS = 4
Answers = dict[str, list[dict[str, Any]]]


def outcomes(truth: Path, answers: Answers) -> list[Outcome]:
    return [
        Outcome(post["blog"], post["tags"], [tag["name"] for tag in answers[post["id"]]])
        for post in sets.read(truth)
    ]


def show(label: str, truth: Path, answers: Answers) -> None:
    print(f"{label}: nDCG@5 {ndcg(outcomes(truth, answers)):.3f}", flush=True)


def installation(folder: Path, corpus: Path | None) -> Installation:
    site = Installation(folder)
    site.output("migrate")
    if corpus:
        site.output("import_blog", corpus)
    site.output("fit")
    return site


def ask(site: Installation, *arguments: object) -> Answers:
    lines = map(json.loads, site.output(*arguments).splitlines())
    return {line["id"]: line["tags"] for line in lines}


def show_calibration(truth: Path, answers: Answers) -> None:
    judged = [
        (tag["score"], match_key(tag["name"]) in set(map(match_key, post["tags"])))
        for post in sets.read(truth)
        for tag in answers[post["id"]]
    ]
    for middle in (0.2, 0.5, 0.8):
        near = [right for score, right in judged if abs(score - middle) <= 0.05]
        print(f"  scored {middle} ± 0.05: {sum(near)} of {len(near)} right", flush=True)


def through_commands(bench: Path, scratch: Path) -> None:
    for name, tasks in TASKS.items():
        site = installation(scratch / name, bench / name / "corpus.jsonl.gz")
        for task in tasks:
            posts, truth = (bench / name / f"{task}{kind}.jsonl.gz" for kind in ("", ".truth"))
            for method in POST_METHODS:
                answers = ask(site, "suggest", posts, "--method", method, "--top", 10)
                show(f"{name} {task} {method}", truth, answers)
                if method == "best":
                    show_calibration(truth, answers)
                    shown = outcomes(truth, ask(site, "suggest", posts))
                    precision, recall, _ = precision_recall_f(shown)
                    count = sum(len(one.suggested) for one in shown) / len(shown)
                    print(f"  the page shows {count:.1f} a post: P {precision:.2f}, R {recall:.2f}")

    empty = installation(scratch / "empty", None)
    answers = ask(empty, "suggest", bench / "blogs/new-blog.jsonl.gz", "--top", 10)
    show(
        "blogs new-blog best, empty installation", bench / "blogs/new-blog.truth.jsonl.gz", answers
    )

    site = installation(scratch / "readers", bench / "readers/corpus.jsonl.gz")
    ways = [(m, p) for p in (["--preset", "paper"], []) for m in ("socialtagger", "lsa")]
    for method, preset in [*ways, ("best", [])]:
        answers = ask(site, "suggest_blogs", "--method", method, *preset)
        new = {blog: [tag for tag in tags if not tag["own"]] for blog, tags in answers.items()}
        scores = precision_recall_f(outcomes(bench / "readers/blogs.truth.jsonl.gz", new))
        print("readers", method, *preset, "P {:.3f} R {:.3f} F {:.3f}".format(*scores), flush=True)


def answered(
    method: Best, model: Model, own: list[sets.Post], posts: list[sets.Post]
) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    view = sets.view_of(model, posts[0]["blog"], own, posts)
    results = method.suggest_posts(view, [sets.query(post) for post in posts], 10)
    for post, result in zip(posts, results, strict=True):
        yield post["id"], [{"name": one.name} for one in result.suggestions]


def each_blog_alone(bench: Path, corpora: train.Corpora) -> None:
    """Statistics and ranker are rebuilt from scratch without the blogs that they are scored on."""
    own = sets.by_blog(corpora["blogs"])
    asked = sets.by_blog(sets.read(bench / "blogs/next-post.jsonl.gz"))
    answers: Answers = {}
    for fold in range(OUTER_FOLDS):
        unseen = sorted(asked)[fold::OUTER_FOLDS]
        rest = [post for post in corpora["blogs"] if post["blog"] not in unseen]
        method = Best(train.learn(corpora | {"blogs": rest}))
        for blog in unseen:
            answers.update(answered(method, fit(sets.snapshot(own[blog])), own[blog], asked[blog]))
    show("blogs next-post best, each blog alone", bench / "blogs/next-post.truth.jsonl.gz", answers)


def transfer(bench: Path, corpora: train.Corpora) -> None:
    method = Best(train.learn({"blogs": corpora["blogs"]}))
    model, own = fit(sets.snapshot(corpora["community"])), sets.by_blog(corpora["community"])
    for task in TASKS["community"]:
        answers: Answers = {}
        for blog, posts in sets.by_blog(sets.read(bench / f"community/{task}.jsonl.gz")).items():
            answers.update(answered(method, model, own.get(blog, []), posts))
        truth = bench / f"community/{task}.truth.jsonl.gz"
        show(f"community {task} best, learned on blogs only", truth, answers)


if __name__ == "__main__":
    bench = sets.bench_folder()
    with TemporaryDirectory() as scratch:
        through_commands(bench, Path(scratch))
    corpora = train.read_corpora(bench)
    transfer(bench, corpora)
    each_blog_alone(bench, corpora)
