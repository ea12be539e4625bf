from pathlib import Path

import pytest
from django.test import override_settings
from hypothesis import settings as hypothesis_settings

from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY
from tests.support import import_posts

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real blogs and exports, which is not part of the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real blogs and exports in ../shared")
    return folder


@pytest.fixture(autouse=True)
def data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with override_settings(DATA_DIR=folder):
        yield folder


@pytest.fixture
def blogger(transactional_db, django_user_model):
    return django_user_model.objects.create_user("blogger")


@pytest.fixture
def neighbour(transactional_db, django_user_model):
    return django_user_model.objects.create_user("neighbour")


@pytest.fixture
def signed_in(client, blogger):
    client.force_login(blogger)
    return client


@pytest.fixture
def bakery(blogger):
    """The blogger's blog, imported and fitted."""
    blog = import_posts(blogger, "bakery", BAKERY)
    run_due_jobs()
    return blog
