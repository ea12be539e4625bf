"""The package, installed outside the checkout. It borrows the dependencies that are installed."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from email import message_from_bytes
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from django.core.management import get_commands
from packaging.requirements import Requirement

from benchmarks.installation import free_port
from tagger_site import __version__
from tests.data.support import laptop
from tests.samples import BAKERY
from tests.support import program, wait_until, write_jsonl

CHECKOUT = Path(__file__).parents[2]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet"]


def run(*line, **options):
    finished = subprocess.run(list(map(str, line)), capture_output=True, text=True, **options)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def git(folder, *line):
    return run(program("git"), "-C", folder, *line)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, committed."""
    if not (CHECKOUT / ".git").exists():
        pytest.skip("needs a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    for name in git(CHECKOUT, "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git(folder, "init")
    git(folder, "add", ".")
    settings = ["user.name=Tests", "user.email=tests@example.org", "commit.gpgsign=false"]
    git(folder, *(part for one in settings for part in ("-c", one)), "commit", "-m", "All")
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the sdist, which must therefore be whole too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=repository)
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "-w", folder, *folder.glob("*.tar.gz"))
    return folder / f"tagwright-{__version__}-py3-none-any.whl"


def test_the_wheel_holds_every_file_of_the_product_and_no_other(repository, wheel):
    def tracked(*folders):
        return git(repository, "ls-files", *folders).splitlines()

    expected = tracked("corpus", "suggestions", "tagger_site")
    expected += [f"tagger_site/{name}" for name in tracked("static", "templates")]
    about = f"tagwright-{__version__}.dist-info/"
    with ZipFile(wheel) as packed:
        assert {name for name in packed.namelist() if not name.startswith(about)} == set(expected)
        needs = message_from_bytes(packed.read(f"{about}METADATA")).get_all("Requires-Dist")
    lines = (repository / "requirements.txt").read_text().splitlines()
    stated = {Requirement(line.partition("#")[0].strip().lower()) for line in lines}
    assert set(map(Requirement, needs)) == stated


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_once_installed_start_imports_a_blog_and_shows_suggestions(source, request, tmp_path):
    target = request.getfixturevalue("wheel" if source == "wheel" else "repository")
    venv.create(environment := tmp_path / "venv")
    paths = sysconfig.get_paths("venv", {"base": environment, "platbase": environment})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    address = target if source == "wheel" else f"git+{target.as_uri()}"
    run(Path(paths["scripts"], "python"), "-m", "pip", "install", *OFFLINE, address)

    # The user's folder has names like ours, and their shell is set up for another Django project.
    for name in ("corpus", "tagger_site", "templates"):
        (tmp_path / "work" / name).mkdir(parents=True)
        (tmp_path / "work" / name / "__init__.py").write_text("raise SystemExit('Not ours')")
    write_jsonl(tmp_path / "work/corpus/posts.jsonl", BAKERY)
    variables = {"DJANGO_SETTINGS_MODULE": "theirs", "TAGWRIGHT_DATA_DIR": "../data"}
    here = {"cwd": tmp_path / "work", "env": laptop(tmp_path / "data").environment | variables}
    tagwright = Path(paths["scripts"], "tagwright")
    assert run(tagwright, "--version", **here) == f"Tagwright {__version__}\n"

    line = [tagwright, "start", "--no-browser", "--port", str(free_port())]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **here) as server:
        try:
            server.stdout.readline()
            link, jar = server.stdout.readline().strip(), CookieJar()
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))

            def page(address, form=None):
                with browser.open(urljoin(link, address), form) as response:
                    return response.read().decode()

            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page(link))[1]
            run(tagwright, "import_blog", "corpus/posts.jsonl", "--blog", "bakery", **here)
            page("/demo/", urlencode({"csrfmiddlewaretoken": token}).encode())
            jobs = "SELECT DISTINCT task FROM jobs_job WHERE state = 'done'"
            done = {("corpus.import",), ("suggestions.fit",)}
            wait_until(lambda: done <= set(laptop(tmp_path / "data").rows(jobs)))
            review = page("/posts/7/")
            assert BAKERY[6]["title"] in review
            assert 'data-name="Sourdough"' in review
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', review + page("/admin/"))
            assert {"/static/js/review.js", "/static/css/admin.css"} <= set(files)
            assert all(map(page, files))
        finally:
            server.terminate()


def test_the_help_names_each_of_our_commands():
    named = re.findall(r"^  (\w+) ", run(sys.executable, CHECKOUT / "manage.py", "--help"), re.M)
    ours = ("corpus", "suggestions", "tagger_site")
    assert set(named) >= {name for name, app in get_commands().items() if app.startswith(ours)}
    assert set(named) <= set(get_commands())
