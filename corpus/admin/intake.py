"""Importing and refreshing on an owner's behalf, by the jobs that the owner's pages start."""

from collections.abc import Sequence

from django import forms
from django.contrib.auth.models import User

from corpus import uploads
from corpus.forms import ImportForm
from corpus.models import Blog
from corpus.web import schedule
from corpus.web.models import Subscription
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue

_HELP = {
    "address": "Of a blog or its feed. It is then checked for new posts.",
    "file": "Or an export, a feed, a site's folder as a zip file, or JSON Lines of many blogs.",
    "name": "Optional. If the owner has a blog of this name, the import updates it.",
    "private": "A private blog teaches no other blog.",
}


class OwnersImportForm(ImportForm):
    parts = None  # type: ignore[assignment]
    owner = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        to_field_name="username",
        widget=forms.TextInput,
        help_text="The username of the account that will review it.",
        error_messages={"invalid_choice": "No active account has that username."},
    )
    field_order = ["owner"]

    def __init__(self, *data: object) -> None:
        super().__init__(*data)  # type: ignore[arg-type]
        for name, text in _HELP.items():
            self.fields[name].help_text = text

    def start(self) -> Job:
        data = self.cleaned_data
        address = data["address"]
        source = {"address": address} if address else {"upload": uploads.save(data["file"])}
        options = {"name": data["name"], "private": data["private"]}
        return enqueue(Job.Task.IMPORT, data["owner"].pk, **options, **source)


def refresh(blogs: Sequence[Blog]) -> list[Blog]:
    """Returns those that can be read again: through their connection, or at their address."""
    active = Blog.objects.filter(pk__in=[blog.pk for blog in blogs], owner__is_active=True)
    connected = list(active.filter(connection__isnull=False))
    for blog in connected:
        enqueue(Job.Task.IMPORT, blog.owner_id, connected=blog.pk)
    followed = active.filter(connection=None, subscription__isnull=False)
    schedule.check_now(Subscription.objects.filter(blog__in=followed))
    return [*connected, *followed]
