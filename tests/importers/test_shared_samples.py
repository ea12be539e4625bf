import csv
import json

from corpus.names import tag_key
from tests.importers.helpers import read, refusal


def test_real_exports_give_their_counts_or_are_named_as_unsupported(shared):
    with (shared / "formats/samples.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        path = shared / "formats/samples" / row["file"]
        if not row["file"].startswith("wxr/"):
            assert "not supported yet" in refusal(path)
            continue
        posts = [post for post in read(path)[1] if not post.trashed]
        published = [post for post in posts if not post.draft]
        tags = {tag_key(tag) for post in published for tag in post.tags}
        counts = [len(published), len(posts) - len(published), len(tags)]
        assert counts == [int(row[key]) for key in ("published", "drafts", "distinct_tags")], path
        assert not row["must_have_tag"] or tag_key(row["must_have_tag"]) in tags


def test_faulty_cases(shared):
    cases = shared / "formats/cases"
    for name, expected in json.loads((cases / "expected.json").read_bytes()).items():
        if not name.startswith("wxr-") and not name.endswith(".md"):
            assert "not supported yet" in refusal(cases / name)
        elif "error" in expected:
            assert "cut off" in refusal(cases / name)
        else:
            found = {post.title: list(post.tags) for post in read(cases / name)[1]}
            assert found == expected["posts"], name
