"""Simulated reviewers, who send what the review page's script would and note what is confirmed."""

import random
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple
from uuid import uuid4

from benchmarks.blogger import Blogger, card_in, offers_in
from benchmarks.installation import Installation
from corpus.names import tag_key


class Verdict(NamedTuple):
    post: int
    tag: str
    action: str


class Reviewer(Blogger):
    def __init__(self, link: str, blog: int, *, two_tabs: bool = False) -> None:
        super().__init__(link)
        self.blog, self.confirmed = blog, list[Verdict]()
        self.pause = 0.0  # Mean seconds before each key.
        self._two_tabs, self._chance = two_tabs, random.Random(blog)
        self.card: dict[str, Any] = {}
        self.offers: list[str] = []

    def open(self, address: str = "") -> None:
        """The first post, unless another is named. After the last comes the first again."""
        with self.timing("post"):
            page = self.get(address or f"/blogs/{self.blog}/queue/?tab=all")
        self.card = card_in(page)
        if address and "urls" not in self.card:
            return self.open()
        settled = {tag_key(one["name"]) for one in self.card["tags"]}
        names = {tag_key(one): one for one in offers_in(page)}
        self.offers = [name for key, name in names.items() if key not in settled]

    def decide(self, action: str, name: str, token: object = None) -> None:
        with self.timing("decision"):
            self._send(action, token, tag=name)
        post = int(self.card["subject"].split("/")[-2])
        self.confirmed.append(Verdict(post, tag_key(name), action))

    def review_post(self) -> None:
        """Accept one tag, reject another, sometimes think better of it, and move on."""
        if not self.card:
            self.open()
        with self.timing("showing"):
            self._send("shown")
        liked, disliked, *_ = *self.offers, _typed(), _typed()
        steps = [("accepted", liked), ("rejected", disliked)]
        if self._chance.random() < 1 / 3:
            steps.append(("undone", self._chance.choice([liked, disliked])))
        with ThreadPoolExecutor(1) as other_tab:
            sent = [other_tab.submit(self.decide, "accepted", _typed())] if self._two_tabs else []
            for action, name in steps:
                self._think()
                token = uuid4()
                if self._two_tabs:  # Tabs share an outbox, so both send each request.
                    sent.append(other_tab.submit(self._send, action, token, tag=name))
                self.decide(action, name, token)
        for request in sent:
            request.result()
        self._think()
        with self.timing("leaving"):
            self._send("reviewed")
        self.open(self.card["urls"]["next"])

    def _send(self, step: str, token: object = None, **fields: str) -> None:
        url, ticket = self.card["urls"][step], self.card["ticket"]
        self.post(url, token=token or uuid4(), ticket=ticket, **fields)

    def _think(self) -> None:
        time.sleep(self.pause * self._chance.uniform(0.2, 1.8))


def _typed() -> str:
    return f"typed {uuid4().hex[:8]}"


def audit(site: Installation, confirmed: Iterable[Verdict]) -> tuple[int, int]:
    """On how many tags of posts the database lacks a confirmed decision or its effect, and on how
    many it has more than was confirmed."""
    verdicts = list(confirmed)
    last = {(one.post, one.tag): one.action for one in verdicts}
    tagged = [(*pair, "tagged") for pair, action in last.items() if action == "accepted"]
    expected = Counter([*verdicts, *tagged])
    joined = "JOIN corpus_tag ON corpus_tag.id = tag_id"
    stored = Counter(
        site.rows(
            f"SELECT post_id, key, action FROM suggestions_decision {joined} UNION ALL"
            f" SELECT post_id, key, 'tagged' FROM corpus_tagging {joined}"
            " WHERE source = 'accepted' AND withdrawn_at IS NULL"
        )
    )
    lost, extra = expected - stored, stored - expected
    return len({row[:2] for row in lost}), len({row[:2] for row in extra})
