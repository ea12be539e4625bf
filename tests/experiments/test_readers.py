import gzip
import json

import pytest
from django.core.management import CommandError

from corpus.models import Tagging
from suggestions.experiments import readers
from tests.experiments.support import evaluate, figures, load, network, readers_lines, run, saved
from tests.support import command, write_jsonl

TABLE = "SocialTagger's table"


@pytest.fixture(autouse=True)
def corpus(transactional_db, tmp_path):
    load(tmp_path, network(posts=3))


def bookmark(folder, tags_by_url, **more):
    marks = [
        {"href": url, "description": "", "tags": tags, "shared": "yes"} | more
        for url, tags in tags_by_url.items()
    ]
    (folder / "pinboard.json").write_text(json.dumps(marks))
    run("import_blog", folder / "pinboard.json")


def test_bookmarks_give_the_author_tags_row(tmp_path):
    own = [{tag for post in network(posts=3)[n : n + 3] for tag in post["tags"]} for n in (0, 3)]
    marks = {"https://blog0.example/p0": "breads hobby", "https://blog1.example/p2": "gardening"}
    bookmark(tmp_path, marks)
    precision, recall = (1 / len(own[0]) + 1 / len(own[1])) / 2, (1 / 2 + 1) / 2
    expected = [precision, recall, 2 * precision * recall / (precision + recall)]
    assert figures(evaluate()[TABLE])["Author tags"] == pytest.approx(expected)


def test_readers_tags_are_never_learned_even_once_accepted(tmp_path):
    bookmark(tmp_path, {f"https://blog{n}.example/p0": "zqcanary" for n in range(12)})
    accepts = [
        {"blog": f"blog{n}", "id": "p0", "tag": "zqcanary", "decision": "accept"} for n in range(12)
    ]
    run("decide", write_jsonl(tmp_path / "accepts.jsonl", accepts))
    scores = figures(evaluate()[TABLE])
    assert len(scores) >= 5
    assert set(map(tuple, scores.values())) == {(0, 0, 0)}

    Tagging.objects.filter(source="accepted").update(source="author")  # Now it would be seen.
    assert all(recall == 1 for _, recall, _ in figures(evaluate()[TABLE]).values())


def test_private_bookmarks_are_no_truth(tmp_path):
    bookmark(tmp_path, {"https://blog0.example/p0": "bread"}, shared="no")
    assert Tagging.objects.filter(source="reader").exists()
    assert "No public blog has tags from readers" in evaluate()[TABLE].unsupported


def test_the_papers_rows_are_what_suggest_blogs_gives(tmp_path):
    path = write_jsonl(tmp_path / "readers.jsonl", readers_lines())
    evaluate("--readers", path, "--save", tmp_path)
    answers = command("suggest_blogs", "--method", "socialtagger", "--preset", "paper")
    scored = saved(tmp_path / "readers.socialtagger-paper.jsonl")
    assert {line["id"]: line["tags"] for line in scored} == {
        line["id"]: [tag["name"] for tag in line["tags"]] for line in answers
    }


def test_a_file_without_the_given_tags_scores_only_new_ones(tmp_path):
    load(tmp_path, network(1, 1, blog="new", url="", tags=["bread"]))
    own, lacking = readers_lines()[0]["tags"][0], readers_lines()[0]["tags"][1:]
    path = write_jsonl(tmp_path / "readers.jsonl", [{"blog": "new", "tags": lacking}])
    table = evaluate("--readers", path, "--save", tmp_path)[TABLE]
    assert "Author tags" not in figures(table)
    assert "no author-tags row" in table.notes[-1]
    [line] = saved(tmp_path / "readers.socialtagger.jsonl")
    assert line["tags"] and own not in line["tags"]


def test_a_file_reads_the_same_however_it_is_saved(tmp_path):
    plain = write_jsonl(tmp_path / "readers.jsonl", readers_lines())
    apart = [
        {"id": line["blog"], "Tags": [tag]} for line in readers_lines() for tag in line["tags"]
    ]
    other = tmp_path / "readers.gz"
    other.write_bytes(gzip.compress("\r\n\r\n".join(map(json.dumps, apart)).encode("utf-8-sig")))
    assert run("evaluate", "--readers", other) == run("evaluate", "--readers", plain)


def test_blogs_that_the_corpus_lacks_are_counted(tmp_path):
    path = write_jsonl(tmp_path / "readers.jsonl", readers_lines(14))
    assert "Left out of the file: 2 blogs" in run("evaluate", "--readers", path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "does not exist"),
        ("", "holds no tags"),
        ("blog,tags", "line 1: not valid JSON"),
        ('\n{"blog": "blog0", "tags": "bread"}', "line 2: expected"),
        ('{"tags": ["bread"]}', 'expected a "blog"'),
        ('{"blog": "elsewhere", "tags": ["bread"]}', "name of a public blog"),
        (" " * 101, "holds over"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(readers, "MAX_BYTES", 100)
    path = tmp_path / "readers.jsonl"
    if content is not None:
        path.write_text(content)
    with pytest.raises(CommandError, match=cause):
        run("evaluate", "--readers", path)
