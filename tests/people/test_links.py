"""A new model with a link to an account or a blog must be thought about, and then listed here."""

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from corpus.models import Blog
from suggestions.people.archive import archive

NOT_EXPORTED = {
    "admin.LogEntry": "the site's record",
    "auth.User_groups": "the site's record",
    "auth.User_user_permissions": "the site's record",
    "suggestions.Parameters": "the site's record",
    "feedback.Study_blogs": "the site's record",
    "people.BlogInvitation": "a secret",
    "discovery.Entry": "derived",
    "discovery.Profile": "derived",
    "discovery.Use": "derived",
    "feedback.Outcome": "derived",
    "suggestions.BulkPlan": "derived",
    "suggestions.ModelVersion": "derived",
    "suggestions.Placement": "derived",
    "suggestions.PreviewRun": "derived",
    "suggestions.Place": "the state of a page",
    "suggestions.Receipt": "the state of a page",
}
OUTLIVING = {
    # These stay with someone else's blog, or with the site, without the name.
    "corpus.Tagging.user": models.SET_NULL,
    "feedback.Outcome.user": models.SET_NULL,
    "suggestions.Batch.user": models.SET_NULL,
    "suggestions.Decision.user": models.SET_NULL,
    "suggestions.Parameters.user": models.SET_NULL,
    "suggestions.Showing.user": models.SET_NULL,
    # Indexing removes these.
    "discovery.Entry.blog": models.DO_NOTHING,
    "discovery.Profile.blog": models.DO_NOTHING,
    "discovery.Use.blog": models.DO_NOTHING,
}
LINKS = [
    field
    for model in apps.get_models(include_auto_created=True)
    for field in model._meta.fields
    if field.related_model in (User, Blog)
]


def test_the_export_reads_every_linked_table_that_is_not_left_out_on_purpose(blogger):
    with CaptureQueriesContext(connection) as queries:
        list(archive(blogger))
    sql = " ".join(one["sql"] for one in queries)
    unread = {one.model._meta.label for one in LINKS if f'"{one.model._meta.db_table}"' not in sql}
    assert unread == NOT_EXPORTED.keys()


def test_erasure_follows_every_link_but_for_those_that_it_knows():
    rules = {f"{one.model._meta.label}.{one.name}": one.remote_field.on_delete for one in LINKS}
    assert {name: rule for name, rule in rules.items() if rule is not models.CASCADE} == OUTLIVING
