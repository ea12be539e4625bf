"""The API and the commands, on one blog."""

import json
from uuid import uuid4

from lxml import html

from benchmarks.blogger import Blogger
from benchmarks.timings.samples import ROUNDS, Sample, wait_for_jobs

_RUNS = 3  # Of each command.


def call(blogger: Blogger, sample: Sample) -> None:
    token = html.fromstring(blogger.post("/tokens/", name=uuid4())).get_element_by_id("secret").text
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    stored = sample.site.rows(f"SELECT uid FROM corpus_post WHERE blog_id = {sample.pk}")

    def ask(row: str, path: str, body: object = None) -> None:
        sent = json.dumps(body).encode() if body else None
        with blogger.timing(f"API: {row}"):
            blogger.send(f"/api{sample.address}{path}", sent, headers)

    def text() -> dict[str, str]:
        return {"title": sample.word(), "text": sample.post()["text"]}

    def decision(number: int) -> dict[str, str]:
        return {"id": stored[number % len(stored)][0], "tag": sample.word(), "decision": "accept"}

    for number in range(ROUNDS):
        wait_for_jobs(sample.site)
        ask("suggest for a text", "suggest", text())
        ask("list the queue", f"queue?tab=all&offset={number}")
        ask("record a decision", "decisions", {"decisions": [decision(number)]})
    for _ in range(_RUNS):
        ask("suggest for 100 texts", "suggest/batch", {"posts": [text() for _ in range(100)]})
        file = sample.file_of(sample.post())
        sample.run("`suggest`, one file", "suggest", file, "--blog", sample.name)
    sample.run("`suggest`, every post", "suggest", sample.folder, "--blog", sample.name)
    lines = (json.dumps(decision(number) | {"blog": sample.name}) for number in range(100))
    (file := sample.folder.with_name("decisions.jsonl")).write_text("\n".join(lines))
    sample.run("`decide`, 100 lines", "decide", file)
