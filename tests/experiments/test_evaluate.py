import json
import re
import subprocess
import sys

import pytest

from benchmarks import sets
from corpus.models import Blog, Post
from suggestions.engine.trials import splits
from suggestions.experiments import material
from suggestions.experiments.models import Run
from tests.experiments.support import evaluate, figures, load, network, run, saved
from tests.support import METHODS, command, write_jsonl

pytestmark = pytest.mark.usefixtures("transactional_db")

TIME, RANDOM, BLOG = (f"All methods, split {how}" for how in ("by time", "at random", "by blog"))
AUTOTAG = "AutoTag's table"


def test_it_agrees_with_the_benchmarks_scorer(shared, tmp_path):
    load(tmp_path, sets.read(shared / "bench/community/corpus.jsonl.gz")[::12])
    sections = evaluate("--save", tmp_path / "out")
    for split, title, method in (("time", TIME, "Best"), ("blog", BLOG, "AutoTag")):
        files = (tmp_path / f"out/{split}.{name}.jsonl" for name in ("truth", method.lower()))
        scored = subprocess.check_output([sys.executable, shared / "bench/score.py", *files])
        ours = dict(zip(sections[title].columns, figures(sections[title])[method], strict=True))
        assert 0 < ours["nDCG@5"] < 1
        assert ours == pytest.approx(json.loads(scored), abs=1e-4)


def test_it_scores_what_suggest_would_have_said(tmp_path):
    posts = network()
    load(tmp_path, posts)
    evaluate("--save", tmp_path)
    later = {line["id"] for line in saved(tmp_path / "time.truth.jsonl")}
    asked = [post | {"tags": []} for post in posts if f"{post['blog']}/{post['id']}" in later]
    Post.objects.filter(uid__in={post["id"] for post in asked}).delete()
    run("fit")
    for method in METHODS:
        path = write_jsonl(tmp_path / "asked.jsonl", asked)
        answers = command("suggest", path, "--method", method, "--top", 10)
        scored = [line["tags"] for line in saved(tmp_path / f"time.{method}.jsonl")]
        assert scored == [[tag["name"] for tag in answer["tags"]] for answer in answers]


def test_the_output_has_our_figures_beside_the_published_ones(tmp_path):
    load(tmp_path, network())
    text = run("evaluate")
    assert re.search(r"AutoTag, without the boost +0\.\d+ \(0\.\d+ to 0\.\d+\)", text)
    assert re.search(r"6,000 posts \(published, on other data\) +0\.400 +0\.490", text)
    assert "Not run. No public blog has tags from readers." in text
    assert run("evaluate") == text


def test_autotag_is_scored_on_posts_with_three_tags_and_helped_by_its_boost(tmp_path):
    posts = network(blogs=24)
    for number, post in enumerate(posts):
        post["title"] = f"Note{number}"  # The usual one gives its blog away.
        post["tags"] = [f"{post['blog']}{letter * 9}" for letter in "xyz"]
        post["tags"] = post["tags"][: 2 if post["id"] == "p9" else 3]
    load(tmp_path, posts)
    table = evaluate()[AUTOTAG]
    boosted, plain, ceiling = figures(table).values()
    assert "Scored: 24 posts of 24 blogs" in table.notes[1]
    assert boosted[1] > plain[1]
    assert ceiling == pytest.approx([0.3, 1])


def test_the_frequency_plot_counts_blogs_and_posts(tmp_path):
    posts = network(blogs=2, posts=4, tags=["both"])
    posts[0]["tags"], posts[1]["tags"] = ["once", "twice"], ["Twice"]
    load(tmp_path, posts)
    [(chart, _, _)] = evaluate()["Tag frequency"].figures
    assert chart.rows() == [("1", ["2", "1"]), ("2–3", ["1", "1"]), ("4–7", ["", "1"])]


@pytest.mark.parametrize("flag", ["private", "draft", "restricted"])
def test_what_is_not_public_changes_nothing(tmp_path, flag):
    load(tmp_path, network())
    before = run("evaluate")
    load(tmp_path, network(1, blog="diary", tags=["secret"], text="secret", **{flag: True}))
    assert Post.objects.count() == 130
    assert run("evaluate") == before


@pytest.mark.parametrize(
    "posts", [[], network(1, 20, private=True), network(1, 20, tags=[])], ids=len
)
def test_with_nothing_to_go_on_each_experiment_says_why(tmp_path, posts):
    if posts:
        load(tmp_path, posts)
    sections = evaluate()
    assert len(sections) == 7
    assert all(section.unsupported for section in sections.values())


def test_the_demo_counts_only_when_it_is_alone(tmp_path):
    load(tmp_path, network(2, 3))
    Blog.objects.filter(name="blog0").update(demo=True)
    assert run("evaluate").startswith("3 public posts of 1 blog,")
    Blog.objects.filter(name="blog1").delete()
    assert "The demo is used" in run("evaluate")


def test_a_lone_blog_gets_intervals_over_its_posts(tmp_path):
    load(tmp_path, network(1, 40))
    sections = evaluate()
    assert "two blogs" in sections[BLOG].unsupported
    assert "over posts" in sections[TIME].notes[1]
    value, low, high = sections[TIME].rows[0].cells[0]
    assert low < value < high


@pytest.mark.parametrize(("date", "why"), [(None, "with a date"), ("2024-05-05", "the same date")])
def test_a_random_split_stands_in_where_dates_cannot_serve(tmp_path, date, why):
    load(tmp_path, network(1, 40, date=date))
    sections = evaluate()
    assert why in sections[TIME].unsupported
    assert len(sections[RANDOM].rows) == 4
    assert "random split" in sections[AUTOTAG].notes[0]


def test_a_few_undated_posts_are_left_out_of_the_split_by_time(tmp_path):
    posts = network(1, 40)
    posts[3]["date"] = None
    load(tmp_path, posts)
    sections = evaluate()
    assert "leaves out 1 undated post." in sections[TIME].notes[0]
    assert RANDOM not in sections


def test_a_large_corpus_is_sampled_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(material, "MOST_POSTS", 80)
    monkeypatch.setattr(splits, "MOST_POSTS", 10)
    load(tmp_path, network())
    sections = evaluate("--save", tmp_path)
    summary, sampling = Run.objects.get().findings.notes
    assert summary.startswith("80 public posts of 10 blogs")
    assert "sample of the 120 posts of 12 blogs, with the newest 8" in sampling
    assert "10 posts of 10 blogs, a seeded sample of 20" in sections[TIME].notes[1]
    assert {line["id"][-2:] for line in saved(tmp_path / "time.truth.jsonl")} <= {"p8", "p9"}
