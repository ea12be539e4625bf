import numpy as np
import pytest

from corpus import services
from corpus.models import Blog
from suggestions.engine import partition
from suggestions.fitting import shards, training, versions
from suggestions.models import ModelVersion, Placement, Shard
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, GARDEN, post
from tests.support import METHODS, command, folder_of, import_posts, suggested

STARTER = {"text": "Feed the sourdough starter with rye flour and water."}
COMPOST = {"text": "Fork dry leaves into the compost heap for mulch."}


@pytest.fixture
def divided(blogger, monkeypatch):
    """Four bakeries and four gardens, which are too many for one shard."""
    monkeypatch.setattr(shards, "MOST_POSTS", 15)
    for number in range(4):
        import_posts(blogger, f"bakery {number}", BAKERY[:3])
        import_posts(blogger, f"garden {number}", GARDEN[:3])
    run_due_jobs()


def shard_of(name):
    return Placement.objects.get(blog__name=name).shard_id


def serving():
    return dict(versions.current_versions().filter(blog=None).values_list("shard", "pk"))


def test_like_blogs_share_a_shard_and_each_shard_has_a_job(divided):
    bakeries, gardens = (
        {shard_of(f"{kind} {n}") for n in range(4)} for kind in ("bakery", "garden")
    )
    assert len(bakeries) == len(gardens) == 1
    assert set(serving()) == bakeries | gardens == set(Shard.objects.values_list("pk", flat=True))
    jobs = Job.objects.filter(task=Job.Task.FIT, arguments__has_key="shard", state="done")
    assert {job.arguments["shard"] for job in jobs} == set(serving())
    assert len(serving()) == 2


@pytest.mark.parametrize("method", METHODS)
def test_a_blog_that_is_not_stored_is_served_by_the_nearest_shard(divided, method):
    assert "Sourdough" in suggested(STARTER, method, "--top", 5)
    assert "compost" in suggested(COMPOST, method, "--top", 5)


def test_a_new_blog_joins_its_like_and_only_that_shard_is_refitted(divided, neighbour):
    before = serving()
    import_posts(neighbour, "allotment", [post("1", "Heaps", COMPOST["text"])])
    assert "mulch" in suggested(COMPOST | {"blog": "allotment"}, "autotag")
    run_due_jobs()
    garden, bakery = shard_of("garden 0"), shard_of("bakery 0")
    assert shard_of("allotment") == garden
    assert serving()[garden] != before[garden]
    assert serving()[bakery] == before[bakery]


def test_a_crash_after_placing_a_blog_does_not_lose_its_fit(divided, neighbour):
    blog = import_posts(neighbour, "allotment", GARDEN, private=True)
    training.arrange()
    run_due_jobs()
    assert versions.current(blog=blog.pk)[0]


def test_blogs_are_served_while_their_new_shard_awaits_its_fit(bakery, blogger, monkeypatch):
    monkeypatch.setattr(shards, "MOST_POSTS", 9)
    for number in range(4):
        import_posts(blogger, f"garden {number}", GARDEN[:3])
    assert len(training.split(*training.arrange())) == 2
    assert "Sourdough" in suggested(STARTER | {"blog": "bakery"}, "lsa")
    assert "compost" in suggested(COMPOST | {"blog": "garden 0"}, "autotag")


def test_an_emptied_shard_goes_with_its_files(divided, data_dir):
    services.delete_blogs(Blog.objects.filter(name__startswith="garden"))
    assert "mulch" not in suggested(COMPOST, "autotag")
    training.refit(lambda *_: None)
    assert list(serving()) == [Shard.objects.get().pk]
    usable = ModelVersion.objects.filter(state__in=["current", "kept"])
    assert {folder_of(one) for one in usable} == set((data_dir / "models").iterdir())
    assert len(command("suggest_blogs")) == 4


@pytest.mark.parametrize("texts", [[""], ["The same words."], ["rye", "leaves", "stars", ""]])
def test_any_blogs_are_divided_into_groups_that_fit(texts):
    sizes = np.random.default_rng(0).integers(0, 34, 200)
    rows = partition.profiles([texts[n % len(texts)]] for n in range(len(sizes)))
    groups = partition.divide(rows, sizes, 100)
    assert sorted(np.concatenate(groups)) == list(range(len(sizes)))
    assert max(sizes[group].sum() for group in groups) <= 100
    assert len(groups) < 4 * sizes.sum() / 100
