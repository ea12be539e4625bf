"""Each kill comes while an import, a fit and a write-back are all half done."""

from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from uuid import uuid4

import psutil
import pytest

from benchmarks.installation import POSTGRESQL
from tests.faults.machine import has_ended, kill
from tests.faults.scene import POINTS, Scene
from tests.support import wait_until


def test_killed_workers_are_replaced_and_their_jobs_resume(tmp_path, holds):
    scene = Scene(tmp_path, holds)
    with scene.site.serving(scene.port):
        scene.sign_in()
        kill(scene.catch_three_jobs())
        holds.release(*POINTS)
        assert list(scene.blog.glob("_posts/.tagwright-*"))
        scene.decide()
        scene.check_nothing_is_half_done()

        scene.let_time_pass("heartbeat", "state = 'running'")
        wait_until(lambda: scene.jobs("state, attempts") == {("done", 2)}, 120)
        if POSTGRESQL:  # A machine's own copy of half a model goes with its own next fit.
            scene.site.on_machine("second").output("fit")
        scene.check_all_is_well()


def test_jobs_and_review_go_on_without_redis(tmp_path, holds, redis):
    scene = Scene(tmp_path, holds, REDIS_URL=redis.url)
    with scene.site.serving(scene.port):
        scene.sign_in()
        scene.catch_three_jobs()
        redis.kill()
        scene.decide()
        scene.check_nothing_is_half_done()
        holds.release(*POINTS)
        wait_until(lambda: scene.jobs("state, attempts") == {("done", 1)}, 120)
        scene.reviewer.post("/demo/")
        scene.decide()

        redis.start()
        scene.settle()
        scene.reviewer.post("/demo/delete/")
        scene.check_all_is_well()


def kill_during_a_decision(scene, point, victims):
    """The token of the decision, which the browser would send again."""
    token = uuid4()
    scene.holds.set(point)
    with ThreadPoolExecutor(1) as tab:
        deciding = tab.submit(scene.decide, token)
        scene.holds.process_at(point)
        kill(victims)
        with pytest.raises((OSError, HTTPException)):
            deciding.result()
    scene.holds.release(point)
    return token


def test_a_killed_web_server_loses_no_decision_and_doubles_none(tmp_path, holds):
    """`start` takes its workers with it, which hand their jobs back. Beside `serve` they go on."""
    scene = Scene(tmp_path, holds)
    with scene.site.serving(scene.port) as (server, *_):
        scene.sign_in()
        scene.catch_three_jobs()
        scene.decide()
        web = psutil.Process(server.pid)
        children = web.children()
        victims = [web, *children] if "serve" in server.args else [web]
        token = kill_during_a_decision(scene, "unanswered", victims)
        wait_until(lambda: all(map(has_ended, children)))
        assert scene.jobs() == {("running" if "serve" in server.args else "queued",)}

        with scene.site.serving(scene.port) as (server, *_):
            scene.decide(token)
            for point in POINTS:
                holds.process_at(point)
            scene.check_nothing_is_half_done()
            holds.release(*POINTS)
            wait_until(lambda: scene.jobs("state, attempts") == {("done", 1)}, 120)
            scene.check_all_is_well()


def test_a_decision_that_was_killed_before_its_commit_counts_when_sent_again(tmp_path, holds):
    scene = Scene(tmp_path, holds)
    with scene.site.serving(scene.port) as (server, *_):
        scene.sign_in()
        web = psutil.Process(server.pid)
        victims = [web, *web.children()]
        token = kill_during_a_decision(scene, "uncommitted", victims)
    decisions = "SELECT count(*) FROM suggestions_decision"
    assert scene.site.rows(decisions) == [(0,)]
    with scene.site.serving(scene.port):
        scene.decide(token)
    assert scene.site.rows(decisions) == [(1,)]
