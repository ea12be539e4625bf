import os
import shutil
from datetime import timedelta

import psutil
import pytest
from django.core.files.storage import InMemoryStorage, default_storage
from django.utils import timezone

from corpus import services
from suggestions.deciding.decisions import Choice, record
from suggestions.fitting import model_files, own_models, parameters, training, versions
from suggestions.fitting.scheduling import request_fit
from suggestions.models import ModelVersion, PreviewRun
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, GARDEN, post
from tests.support import folder_of, import_posts, offers, post_url, suggested

STARTER = {"text": "Feed the sourdough starter with rye flour and water."}


def current():
    return versions.current_versions().get(blog=None)


def refit(**options):
    request_fit(**options)
    run_due_jobs([Job.Task.FIT])
    return current()


def notes(count):
    return [post(str(n), f"Note {n}", f"Rye loaf number {n}.", ["rye"]) for n in range(count)]


def test_one_post_or_decision_costs_no_refit_until_a_day_has_passed(blogger):
    blog = import_posts(blogger, "notes", notes(400))
    first = refit()
    import_posts(blogger, "notes", notes(401))
    record(blog, [Choice(blog.posts.first().pk, "crumb", "accepted")], blogger)
    assert refit() == first
    waiting = Job.objects.get(task=Job.Task.FIT, state="queued")
    assert waiting.run_after > timezone.now() + timedelta(hours=23)
    ModelVersion.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert refit().posts == 401


@pytest.mark.parametrize("posts", [notes(405), [*notes(399), notes(400)[-1] | {"draft": True}]])
def test_many_new_posts_or_one_withdrawn_post_do(blogger, posts):
    import_posts(blogger, "notes", notes(400))
    first = refit()
    import_posts(blogger, "notes", posts)
    assert refit() != first


def test_a_rollback_restores_model_and_parameters_until_a_refit_is_asked_for(bakery, blogger):
    first = current()
    parameters.change({"post.lsa": {"neighbours": 3}}, blogger)
    import_posts(blogger, "garden", GARDEN)
    assert refit().parameters["post.lsa"]["neighbours"] == 3
    versions.roll_back(first, blogger)
    assert parameters.in_force().parts == parameters.DEFAULTS
    assert refit() == first
    assert "mulch" not in suggested({"text": "Dry leaves and compost."}, "autotag")
    assert refit(force=True).posts == len(BAKERY + GARDEN)
    assert not ModelVersion.objects.filter(held=True).exists()


def test_only_a_few_versions_are_kept_and_none_with_a_withdrawn_post(bakery, blogger, data_dir):
    garden = import_posts(blogger, "garden", GARDEN)
    for _ in range(versions.KEPT_VERSIONS + 2):
        last = refit(force=True)
    assert len(list((data_dir / "models").iterdir())) == versions.KEPT_VERSIONS + 1
    services.set_private(garden, True)
    refit()
    assert not folder_of(last).exists()
    with pytest.raises(UserError, match="not one of the earlier versions"):
        versions.roll_back(last, blogger)


def test_condemned_versions_go_even_if_held(bakery, blogger, data_dir):
    first = current()
    refit(force=True)
    versions.roll_back(first, blogger)
    versions.condemn([bakery.pk])
    run_due_jobs()
    assert current() != first
    assert list((data_dir / "models").iterdir()) == [folder_of(current())]


def test_a_fit_that_is_under_way_does_not_undo_a_rollback(bakery, blogger, monkeypatch):
    first, fit = current(), training.fit
    refit(force=True)

    def interrupted(*arguments):
        versions.roll_back(first, blogger)
        return fit(*arguments)

    monkeypatch.setattr(training, "fit", interrupted)
    assert refit(force=True) == first


def test_a_private_blogs_model_forgets_a_public_post_that_is_withdrawn(bakery, neighbour, data_dir):
    import_posts(neighbour, "garden", GARDEN, private=True)
    import_posts(neighbour, "notes", notes(2))
    gone = import_posts(neighbour, "gone", [post("1", "", "Quokkas.", ["zzyzx"])])

    def knowing():
        refit()
        return sum("zzyzx" in one.read_text() for one in data_dir.glob("models/*/manifest.json"))

    assert knowing() == 2
    services.set_private(gone, True)
    gone.delete()
    assert knowing() == 0


def test_one_blogs_failing_fit_does_not_hold_up_the_others(bakery, neighbour, monkeypatch):
    blogs = [import_posts(neighbour, name, GARDEN, private=True) for name in "abc"]
    read = own_models.with_public_sample

    def failing(blog, public):
        if blog == blogs[1]:
            raise MemoryError
        return read(blog, public)

    monkeypatch.setattr(own_models, "with_public_sample", failing)
    run_due_jobs()
    assert {one.blog for one in versions.current_versions()} == {None, blogs[0], blogs[2]}
    assert Job.objects.filter(task=Job.Task.FIT, state="failed").exists()
    assert PreviewRun.objects.count() == 4


def test_a_process_lets_go_of_models_that_are_deleted(bakery, signed_in, data_dir):
    for _ in range(10):
        refit(force=True)
        offers(signed_in, post_url(bakery, "7"))
    mapped = {one.path for one in psutil.Process().memory_maps() if str(data_dir) in one.path}
    assert 1 <= len(mapped) <= versions.KEPT_VERSIONS + 2


def test_a_page_says_that_it_is_learning_only_while_a_fit_is_coming(blogger, signed_in):
    import_posts(blogger, "notes", notes(400))
    refit()
    url = post_url(import_posts(blogger, "stars", [post("1", "Saturn", "A nebula.")]), "1")
    assert signed_in.get(url).context["board"].learning
    refit()
    assert not signed_in.get(url).context["board"].learning


@pytest.fixture
def remote(settings):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"default": memory}


def forget(folder):
    shutil.rmtree(folder)
    model_files.opened_folders.clear()


def test_another_machine_fetches_the_model_from_the_storage(remote, bakery, data_dir):
    version = current()
    forget(data_dir / "models")
    crashed, writing = data_dir / "models/1-a.crashed", data_dir / "models/1-b.writing"
    for scratch in (crashed, writing):
        scratch.mkdir(parents=True)
    os.utime(crashed, (0, 0))
    assert "Sourdough" in suggested(STARTER, "lsa")
    assert (crashed.exists(), writing.exists()) == (False, True)
    assert current() == version
    versions.condemn([bakery.pk])
    run_due_jobs()
    assert default_storage.listdir("models")[0] == [current().folder_name] != [version.folder_name]


def test_the_last_model_at_hand_serves_while_the_storage_is_down(remote, bakery, monkeypatch):
    newest = refit(force=True)
    forget(folder_of(newest))

    def refuse(*_):
        raise ConnectionError

    monkeypatch.setattr(InMemoryStorage, "open", refuse)
    assert "Sourdough" in suggested(STARTER, "lsa")
    assert current() == newest


@pytest.mark.parametrize(
    "values", [{"directions": 1}, {"directions": 2.5}, {"neighbours": 1e9}, {"magic": 1}]
)
def test_unusable_parameters_are_refused(blogger, values):
    with pytest.raises(UserError):
        parameters.change({"post.lsa": values}, blogger)
    assert parameters.in_force().parts == parameters.DEFAULTS
