import json
import logging
import secrets
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from benchmarks.installation import Installation, free_port
from tagger_site import health
from tagger_site.accounts import sign_in_link
from tagger_site.jobs import presence
from tagger_site.jobs.queues import QUEUES
from tests.hosting.servers import running
from tests.support import post_url, wait_until

URL = "https://tags.example.org"
PROXIED = {"Host": "tags.example.org", "X-Forwarded-Proto": "https"}


def fetch(port, path, headers):
    client = HTTPConnection("127.0.0.1", port, timeout=60)
    client.request("GET", path, headers=headers)
    response = client.getresponse()
    response.body = response.read()
    client.close()
    return response


def test_the_deployment_checks_are_clean_with_a_public_address(tmp_path):
    check = ["check", "--deploy", "--fail-level", "WARNING"]
    # The two would have HSTS bind the subdomains.
    assert "no issues (2 silenced)" in Installation(tmp_path, TAGWRIGHT_URL=URL).output(*check)


def test_a_site_behind_a_proxy(tmp_path):
    site, port = Installation(tmp_path, TAGWRIGHT_URL="https://Tags.Example.org:443/"), free_port()
    site.output("migrate")
    link = site.output("sign_in_link").strip()
    assert link.startswith(f"{URL}/sign-in/link/?")
    with running(site, "serve", "--port", port, stderr=subprocess.PIPE) as server:
        assert "Listening" in server.stderr.readline()
        signed_in = fetch(port, link.removeprefix(URL), PROXIED)
        [cookie] = [one for one in signed_in.headers.get_all("Set-Cookie") if "_session" in one]
        assert "Secure" in cookie
        assert signed_in.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert fetch(port, "/", PROXIED | {"Cookie": cookie.partition(";")[0]}).status == 200
        assert fetch(port, "/x", {"Host": "tags.example.org"}).headers["Location"] == f"{URL}/x"
        assert fetch(port, "/", PROXIED | {"Host": "other.example"}).status == 400

        report = json.loads(fetch(port, "/health/", {"Host": "balancer.example"}).body)
        assert (report["status"], report["database"], report["workers"]) == (
            "degraded",
            "ok",
            "down",
        )
        first, second = psutil.Process(server.pid).children()
        first.kill()
        assert fetch(port, "/sign-in/", PROXIED).status == 200
        server.terminate()
        log = server.stderr.read()
    assert not second.is_running()
    assert "GET /sign-in/link/ status=302" in log
    assert urlsplit(link).query.partition("=")[2] not in log


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"TAGWRIGHT_URL": "tags.example.org"}, "TAGWRIGHT_URL"),
        ({"TAGWRIGHT_URL": "https://example.org/tags"}, "no path"),
        ({"DATABASE_URL": "postgres://u:SECRET@127.0.0.1/d", "TAGWRIGHT_SECRET_KEY": ""}, "_KEY"),
        ({"DATABASE_URL": "mysql://u:SECRET@127.0.0.1/d"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://u:SECRET/#@127.0.0.1/d"}, "percent-encoded"),
        ({"DATABASE_URL": f"postgres://u:SECRET@127.0.0.1:{free_port()}/d"}, "The database says"),
        ({"TAGWRIGHT_SECRET_KEY": "SECRET"}, "50 characters"),
        ({"REDIS_URL": "127.0.0.1:6379"}, "REDIS_URL"),
        ({"TAGWRIGHT_STORAGE": "ftp://files"}, "TAGWRIGHT_STORAGE"),
    ],
)
def test_a_wrong_setting_ends_with_one_line_and_no_password(tmp_path, variables, cause):
    site = Installation(tmp_path, **{"TAGWRIGHT_SECRET_KEY": secrets.token_hex(32)} | variables)
    [line] = site.run("sign_in_link").stderr.splitlines()
    assert cause in line
    assert "SECRET" not in line.replace("TAGWRIGHT_SECRET_KEY", "")


def test_a_new_storage_folder_is_made_before_its_health_is_asked(tmp_path):
    Installation(tmp_path / "data", TAGWRIGHT_STORAGE=str(tmp_path / "shared")).output("check")
    assert (tmp_path / "shared").is_dir()


def test_another_interface_needs_a_public_address(tmp_path):
    site = Installation(tmp_path)
    site.output("migrate")
    assert "TAGWRIGHT_URL" in site.run("serve", "--host", "127.0.0.2").stderr


def test_the_log_names_jobs_and_routes_but_no_query(client, blogger, caplog, request):
    with caplog.at_level(logging.INFO, "tagger_site"):
        bakery = request.getfixturevalue("bakery")
        client.get(sign_in_link(blogger, 80))
        client.get(post_url(bakery, "7"), {"q": "SECRET"})
        client.get("/mistyped/SECRET/")
    assert "task=suggestions.generate done seconds=" in caplog.text
    assert f"GET {post_url(bakery, '7')} status=200" in caplog.text
    assert "SECRET" not in caplog.text
    assert "sesame=" not in caplog.text


def test_health_tells_which_part_is_down(transactional_db, client, settings, redis, monkeypatch):
    def reports(status, code=200, **down):
        parts = dict.fromkeys(["database", "storage", "workers", "broker"], "ok")
        response = client.get("/health/")
        return (response.status_code, response.json()) == (code, {"status": status} | parts | down)

    monkeypatch.setattr(health, "_FRESH_SECONDS", 0)
    settings.REDIS_URL = redis.url
    wait_until(lambda: reports("degraded", workers="down"))
    for queue in QUEUES.values():
        presence.announce(queue)
    wait_until(lambda: reports("ok"))
    redis.kill()
    settings.MEDIA_ROOT /= "not mounted"
    wait_until(lambda: reports("degraded", broker="down", storage="down"))


def test_health_is_down_without_the_database(tmp_path):
    url, port = f"postgresql://u:p@127.0.0.1:{free_port()}/d", free_port()
    site = Installation(tmp_path, DATABASE_URL=url, TAGWRIGHT_SECRET_KEY=secrets.token_hex(32))
    with running(site, "serve", "--port", port, "--processes", 1, stderr=subprocess.PIPE) as server:
        server.stderr.readline()
        response = fetch(port, "/health/", {})
    assert (response.status, json.loads(response.body)["database"]) == (503, "down")


def test_serve_refuses_a_database_that_is_not_migrated(tmp_path):
    refusal = Installation(tmp_path).run("serve", "--port", free_port())
    assert refusal.returncode and "Run the migrate command" in refusal.stderr
