import io
import json
from zipfile import ZipFile

from django.test import Client
from django.urls import reverse


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def invitation(blog):
    return client_of(blog.owner).post(reverse("invite_member", args=[blog.pk])).context["link"]


def join(blog, client):
    assert client.post(invitation(blog)).url == blog.get_absolute_url()


def act(client, route, *keys, **fields):
    return client.post(reverse(route, args=keys), fields, follow=True)


def exported(client):
    """The text of each file in the account's export."""
    zipped = ZipFile(io.BytesIO(client.get(reverse("export_account")).getvalue()))
    return {name.removesuffix(".jsonl"): zipped.read(name).decode() for name in zipped.namelist()}


def rows(text):
    return [json.loads(line) for line in text.splitlines()]
