from django.contrib.admin.models import LogEntry
from django.urls import reverse

from corpus.models import Tag
from suggestions.many.previews import preview_names
from tests.samples import GARDEN
from tests.support import METHODS, suggested


def list_url(model):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def act(client, action, rows, **fields):
    """The page that an action on a list leads to."""
    rows = list(rows)
    posted = {"action": action, "_selected_action": [row.pk for row in rows]} | fields
    return client.post(list_url(type(rows[0])), posted, follow=True)


def confirm(client, action, rows, **fields):
    return act(client, action, rows, confirmed="yes", **fields)


def tags(*keys):
    return [Tag.objects.get(key=key) for key in keys]


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("object_repr", "change_message"))


def offered(line=GARDEN[3] | {"blog": "garden"}):
    """All that any method suggests for a post, in lower case."""
    return {name.lower() for method in METHODS for name in suggested(line, method, "--top", 100)}


def stored(blog, uid):
    post = blog.posts.get(uid=uid)
    return {name.lower() for name in preview_names(post.blog, [post.pk])[post.pk]}
