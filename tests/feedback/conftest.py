import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from tests.support import post_url


@pytest.fixture
def researcher(transactional_db, django_user_model):
    """A signed-in client of somebody who owns no blog."""
    user = django_user_model.objects.create_user("researcher")
    user.user_permissions.add(Permission.objects.get(codename="view_decision"))
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def url(bakery):
    """Of the untagged post."""
    return post_url(bakery, "7")
