from benchmarks.crowd import gathered
from benchmarks.installation import Installation
from benchmarks.reviewers import Verdict
from tests.samples import BAKERY
from tests.support import write_jsonl

REVIEWERS = 12  # More than a web process has threads.


def test_reviewers_at_once_during_a_refit_see_no_error_and_lose_no_decision(tmp_path, holds):
    posts = [
        one | {"blog": f"blog {n}", "text": f"{one['text']} {n}"}
        for n in range(REVIEWERS)
        for one in BAKERY[::2]
    ]
    site = Installation(tmp_path / "data", **holds.variables)
    with gathered(site, write_jsonl(tmp_path / "posts.jsonl", posts), REVIEWERS) as crowd:
        holds.set("fit")
        crowd.keep_fitting()
        holds.process_at("fit")
        fits = crowd.fits()
        crowd.review(lambda: True)
        holds.release("fit")
        crowd.review(lambda: crowd.fits() > fits)  # The model changes under open pages.
        assert (crowd.errors, crowd.audit(), crowd.jobs("state = 'failed'")) == ([], (0, 0), 0)
    assert min(len(one.confirmed) for one in crowd.reviewers) >= 4
    crowd.reviewers[0].confirmed[0] = Verdict(1, "never sent", "rejected")
    assert crowd.audit() == (1, 1)
