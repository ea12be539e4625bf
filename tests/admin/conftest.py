import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from tagger_site.jobs.runner import run_due_jobs
from tests.samples import GARDEN
from tests.support import import_posts


@pytest.fixture
def garden(bakery, neighbour):
    """A second user's blog, whose post 4 borrows the bakery's tags."""
    blog = import_posts(neighbour, "garden", GARDEN)
    run_due_jobs()
    return blog


@pytest.fixture
def staff(transactional_db, django_user_model):
    """Makes the client of a member of staff, who may view everything and do what is named."""

    def client_with(*codenames):
        user = django_user_model.objects.create_user(f"staff-{'-'.join(codenames)}", is_staff=True)
        viewing = Permission.objects.filter(codename__startswith="view_")
        user.user_permissions.set(viewing | Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return client_with
