import os
from contextlib import ExitStack
from functools import partialmethod
from pathlib import Path

import pytest
from django.test import override_settings
from hypothesis import settings as hypothesis_settings

from tagger_site.jobs.runner import run_due_jobs
from tests.ghost.server import running_ghost
from tests.hosting.servers import running_redis
from tests.offline import sitecustomize
from tests.samples import BAKERY
from tests.support import import_posts
from tests.web.sites import serving
from tests.wordpress.server import running_wordpress

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# Importing it has confined this process to loopback. The path confines those that tests start.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(Path(sitecustomize.__file__).parent), os.environ.get("PYTHONPATH")])
)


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
    with override_settings(DATA_DIR=folder, MEDIA_ROOT=folder, HOSTED=None):
        yield folder


@pytest.fixture(autouse=True)
def browser_stays_on_loopback(request, monkeypatch):
    if request.path.parent.name == "browser":
        from playwright.sync_api import BrowserType

        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        launch = partialmethod(BrowserType.launch, args=[rules, "--no-proxy-server"])
        monkeypatch.setattr(BrowserType, "launch", launch)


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


@pytest.fixture
def redis(tmp_path):
    """A Redis of the test's own, which it may stop."""
    with running_redis(tmp_path) as server:
        yield server


@pytest.fixture
def new_site(settings):
    """Starts small web servers on loopback, which every user may import from."""
    settings.HOSTED = False
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(serving(**options))


@pytest.fixture(scope="session")
def wordpress_server(tmp_path_factory):
    with running_wordpress(tmp_path_factory.mktemp("wp")) as server:
        yield server


@pytest.fixture
def wordpress(wordpress_server, settings):
    """A real WordPress with no posts, which every user may import from."""
    settings.HOSTED = False
    wordpress_server.reset()
    return wordpress_server


@pytest.fixture(scope="session")
def ghost_server(tmp_path_factory):
    with running_ghost(tmp_path_factory.mktemp("ghost")) as server:
        yield server


@pytest.fixture
def ghost(ghost_server, settings):
    """A real Ghost with no posts, which every user may connect to."""
    settings.HOSTED = False
    ghost_server.reset()
    return ghost_server
