"""Reviewing a blog and looking at its pages."""

from itertools import islice

from benchmarks.blogger import Blogger
from benchmarks.timings.samples import ROUNDS, Sample, has_jobs, wait_for_jobs

_FITTING = "task = 'suggestions.fit'"


def browse(blogger: Blogger, sample: Sample) -> None:
    """Each round follows some decisions, so no page finds its cache fresh."""
    reviewing = blogger.review(sample.pk)
    for _ in range(ROUNDS):
        wait_for_jobs(sample.site)
        list(islice(reviewing, 2))
        visits: list[tuple[str, str, dict[str, str]]] = [
            ("Overview", "", {}),
            *(
                ("Posts: list, search or filter", "posts/", query)
                for query in ({}, {"q": sample.word()}, {"tag": sample.tag(), "tab": "all"})
            ),
            ("Tags for the whole blog", "review/", {}),
            ("By tag: list or search", "by-tag/", {}),
            ("By tag: list or search", "by-tag/", {"tag": sample.tag()}),
            ("By tag: list or search", "by-tag/", {"tag": sample.word()}),
            ("Tidy: proposals or all tags", "tidy/", {}),
            ("Tidy: proposals or all tags", "tidy/all/", {}),
            ("History: list or search", "history/", {}),
            ("History: list or search", "history/", {"q": sample.tag()}),
        ]
        for row, path, query in visits:
            with blogger.timing(row):
                blogger.get(sample.address + path, **query)
        text = f"{sample.post()['text']}\n\n{sample.post()['title']}"
        with blogger.timing("Suggestions for a draft"):
            blogger.post(f"{sample.address}draft/suggest/", title=sample.word(), text=text)


def review_in_refit(blogger: Blogger, sample: Sample) -> None:
    blogger.post("/admin/suggestions/modelversion/refit/")
    wait_for_jobs(sample.site, f"{_FITTING} AND state = 'queued'")
    for _ in blogger.review(sample.pk, ", during a refit"):
        if not has_jobs(sample.site, _FITTING):
            return
