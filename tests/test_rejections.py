from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpus.aliases import aliases_of
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.deciding.rejections import Rejections, rejections
from suggestions.models import Decision
from tests.samples import BAKERY
from tests.support import import_posts


def test_rejections_follow_each_decision_and_rename_without_reading_old_decisions(blogger):
    blog = import_posts(blogger, "bakery", BAKERY)
    first, second = blog.posts.values_list("pk", flat=True)[:2]

    def after(post, name, action):
        record(blog, [Choice(post, name, action)], blogger)
        return rejections(blog, aliases_of(blog))

    assert after(first, "koji", "rejected") == Rejections({first: ["koji"]}, [(first, "koji")])
    assert after(second, "koji", "accepted") == Rejections({first: ["koji"]}, [])
    batches.rename(blog, ["koji"], "mould", blogger)
    assert after(second, "mould", "undone") == Rejections({first: ["mould"]}, [(first, "mould")])
    assert after(first, "mould", "undone") == Rejections({}, [])

    aliases = aliases_of(blog)
    with CaptureQueriesContext(connection) as made:
        rejections(blog, aliases)
    [query] = made
    assert f'"id" > {Decision.objects.last().pk})' in query["sql"]
