import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from suggestions.experiments.models import Run
from suggestions.fitting import parameters
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.experiments.support import evaluate, figures, load, network, readers_lines
from tests.support import write_jsonl

PAGE, START, PROGRESS = (f"/research/experiments/{step}" for step in ("", "start/", "progress/"))
POOR = {"neighbours": 1, "reoccur": 0}  # So that the sweep over K finds better.


def allow(user, *codes):
    user.user_permissions.add(*Permission.objects.filter(codename__in=codes))


@pytest.fixture
def researcher(signed_in, blogger):
    allow(blogger, "view_decision")
    return signed_in


@pytest.fixture
def operator(researcher, blogger):
    allow(blogger, "add_parameters")
    return researcher


@pytest.fixture
def readers_file(transactional_db, tmp_path):
    load(tmp_path, network(posts=3))
    return write_jsonl(tmp_path / "readers.jsonl", readers_lines())


@pytest.fixture
def swept(readers_file):
    for part in ("post.socialtagger", "blog.socialtagger"):
        parameters.change({part: POOR}, None)
    return evaluate("--readers", readers_file)


def adopt(client, part, run=None):
    url = reverse("adopt_setting", args=[run or Run.objects.get().pk, f"{part}.neighbours"])
    return client.post(url, follow=True)


def neighbours(part):
    return parameters.in_force().parts[part].neighbours


def test_only_researchers_get_in(signed_in):
    answers = [signed_in.get(PAGE), signed_in.get(PROGRESS), signed_in.post(START)]
    assert [answer.status_code for answer in answers] == [403] * 3
    assert not Job.objects.exists()


def test_the_job_runs_once_with_an_uploaded_file(researcher, readers_file):
    with readers_file.open("rb") as file:
        assert "Waiting for its turn" in researcher.post(START, {"readers": file}, follow=True).text
    assert "already running" in researcher.post(START, follow=True).text
    assert "HX-Refresh" not in researcher.get(PROGRESS)
    run_due_jobs([Job.Task.EVALUATE])
    assert researcher.get(PROGRESS)["HX-Refresh"]
    text = researcher.get(PAGE).text
    assert "readers.jsonl" in text and "As published, on other data" in text
    assert Run.objects.get().readers == {}


def test_a_bad_upload_starts_nothing(researcher, readers_file):
    readers_file.write_text("<b>")
    with readers_file.open("rb") as file:
        assert "not valid JSON" in researcher.post(START, {"readers": file}, follow=True).text
    assert not Job.objects.filter(task=Job.Task.EVALUATE).exists()


def test_a_failed_job_is_shown_until_a_later_run(researcher):
    researcher.post(START)
    Job.objects.update(state=Job.State.FAILED, message="Out of memory.")
    assert "Out of memory." in researcher.get(PAGE).text
    researcher.post(START)
    run_due_jobs([Job.Task.EVALUATE])
    text = researcher.get(PAGE).text
    assert "Out of memory." not in text and "Not run" in text


@pytest.mark.parametrize(
    ("part", "table", "row", "column"),
    [
        ("post.socialtagger", "All methods, split by time", "SocialTagger", 0),
        ("blog.socialtagger", "SocialTagger's table", "SocialTagger, in force, top ten", 2),
    ],
)
def test_what_is_adopted_is_what_was_scored(
    operator, swept, readers_file, part, table, row, column
):
    [proposal] = (
        p for p in Run.objects.get().findings.proposals() if p.key == f"{part}.neighbours"
    )
    parameters.change({part: {"reoccur": 20}}, None)  # Meanwhile.
    assert "The settings have changed since this run" in operator.get(PAGE).text

    assert "This setting is in force." in adopt(operator, part).text
    assert parameters.in_force().values()[part] == proposal.best
    before, after = (
        figures(sections[table])[row][column]
        for sections in (swept, evaluate("--readers", readers_file))
    )
    assert after > before
    assert after - before == pytest.approx(proposal.gain.value)


def test_adopting_needs_its_own_permission(researcher, swept):
    text = researcher.get(PAGE).text
    assert "In force" in text and "Adopt this" not in text
    assert adopt(researcher, "post.socialtagger").status_code == 403
    assert neighbours("post.socialtagger") == 1


def test_a_stale_result_is_not_adopted(operator, swept):
    assert "Newer results" in adopt(operator, "post.socialtagger", Run.objects.get().pk + 1).text
    parameters.change({"fit": {"ridge": 5}}, None)
    text = adopt(operator, "post.socialtagger").text
    assert "settings of the fit have changed" in text and "Adopt this" not in text
    assert neighbours("post.socialtagger") == 1


def test_a_gain_on_one_blog_is_not_adopted(operator, readers_file):
    parameters.change({"blog.socialtagger": POOR}, None)
    evaluate("--readers", write_jsonl(readers_file, list(readers_lines())[:1]))
    assert "too little to go on" in adopt(operator, "blog.socialtagger").text
    assert neighbours("blog.socialtagger") == 1
