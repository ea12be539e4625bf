import gzip
import json
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from corpus.importers import PostRecord, jsonl
from tests.importers.helpers import read, refusal, write


def lines(tmp_path, *rows):
    return write(tmp_path / "posts.jsonl", "".join(json.dumps(row) + "\n" for row in rows))


def test_every_key_is_read_and_text_is_kept_as_given(tmp_path):
    kept = {"blog": "Crumb", "title": " <b>Rye</b> ", "text": "a  &amp;\r\n\u2028b", "path": "a.md"}
    kept |= {"url": "https://crumb.example/rye", "draft": True, "restricted": False}
    names = {"tags": ["Rye", "rye", " C# ", 2020], "categories": [], "accepted": ["a"]}
    row = kept | names | {"id": 7, "date": "2024-02-01T10:00+02:00", "reader": ["b"], "private": 1}
    source, posts = read(lines(tmp_path, row))
    assert (source.format, source.name, source.complete) == ("jsonl", "posts", False)
    assert posts == [
        PostRecord(
            **kept,
            id="7",
            date=datetime(2024, 2, 1, 8, tzinfo=UTC),
            tags=("Rye", "C#", "2020"),
            categories=(),
            accepted=("a",),
            reader=("b",),
            private=True,
        )
    ]


def test_absent_keys_say_nothing(tmp_path):
    assert read(lines(tmp_path, {"text": "Hi"}))[1] == [PostRecord(title="", text="Hi")]


def test_gzip_byte_order_mark_crlf_and_blank_lines(tmp_path):
    content = gzip.compress('\ufeff{"title": "é"}\r\n\r\n{"Title": "b", "DRAFT": "Yes"}'.encode())
    _, posts = read(write(tmp_path / "upload", content))
    assert [(post.title, post.draft) for post in posts] == [("é", None), ("b", True)]


def test_unstorable_values_are_made_safe(tmp_path):
    _, [post] = read(lines(tmp_path, {"text": "a\0b\ud800", "url": "javascript:alert(1)"}))
    assert (post.text, post.url) == ("ab\ufffd", "")


@pytest.mark.parametrize(
    "written",
    [
        *("2024-02-13", "20240213", "2024/2/13", "13/02/2024", "02/13/2024", "13.02.2024"),
        *("Feb 13, 2024", "13th February 2024", "Mon, 12 Feb 2024 19:00:00 EST", "2024年2月13日"),
        *("2024-02-13 01:00:00 +0100", "Tue Feb 13 2024 01:00:00 GMT+0100 (CET)"),
        *(1707782400, 1707782400000),
    ],
)
def test_clear_dates(tmp_path, written):
    _, [post] = read(lines(tmp_path, {"title": "a", "date": written}))
    assert post.date == datetime(2024, 2, 13, tzinfo=UTC)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"date": "01/02/2024"}, '"01/02/2024" is ambiguous'),
        ({"date": "13/02/24"}, "ambiguous"),
        ({"date": "March 3"}, "ambiguous"),
        ({"date": "soon"}, "not a date"),
        ({"date": "0001-01-01T00:00+05:00"}, "not a date"),
        ({"date": "9999-12-31"}, "out of range"),
        ({"draft": "maybe"}, '"draft" must be true or false, not "maybe"'),
        ({"draft": None}, "true or false"),
        ({"restricted": ""}, "true or false"),
        ({"restricted": []}, "true or false"),
        ({"draft": True, "Draft": False}, "two keys"),
        ({"tags": "a, b"}, "must be a list"),
        ({"tags": [["a"]]}, "must be a name"),
        ({"tags": ["x" * 201]}, "over 200 characters"),
        ({"id": True}, '"id" must be a string'),
    ],
)
def test_a_bad_value_names_its_line(tmp_path, row, cause):
    message = refusal(lines(tmp_path, {"title": "a"}, {"title": "b"} | row))
    assert message.startswith("posts.jsonl, line 2: ")
    assert cause in message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": 1}', "neither"),
        (b'{"title": "a', "not valid JSON"),
        (b"[1]", "expected an object"),
        (b"[" * 5000, "nested"),
        (b'{"title": "caf\xe9"}', "UTF-8"),
    ],
    ids=range(5),
)
def test_a_bad_line(tmp_path, line, cause):
    message = refusal(write(tmp_path / "a.jsonl", b'{"title": "a"}\n\n' + line))
    assert "line 3" in message
    assert cause in message


def test_an_overlong_line(tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", 1000)
    assert "line 1: the line is longer" in refusal(lines(tmp_path, {"text": "a" * 600_000}))


def test_other_readers_libraries_are_not_loaded(tmp_path):
    script = (
        "import sys, pathlib, corpus.importers as importers\n"
        "with importers.open_source(pathlib.Path(sys.argv[1])) as source: list(source.posts)\n"
        "assert not {'lxml', 'yaml', 'pyromark', 'selectolax', 'django'} & set(sys.modules)"
    )
    path = lines(tmp_path, {"title": "a", "date": "2024-01-02"})
    subprocess.run([sys.executable, "-c", script, path], check=True, cwd=Path(__file__).parents[2])
