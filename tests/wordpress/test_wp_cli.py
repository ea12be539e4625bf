"""WP-CLI is in neither Debian nor conda-forge. The real WordPress runs these scripts through a
stand-in for `wp eval-file -`, which loads WordPress and evaluates its input."""

import os
import subprocess
from dataclasses import replace

import pytest

from corpus.importers import open_source
from corpus.publishers.platforms.wp_cli import script
from tests.publishing import ODD_NAMES, targets

STAND_IN = """#!/usr/bin/env php
<?php
if (array_slice($argv, 1, 2) !== ['eval-file', '-']) exit(2);
require substr($argv[3], strlen('--path=')) . '/wp-load.php';
(function () { eval('?>' . stream_get_contents(STDIN)); })();
"""
SHELL_NAMES = ["-v", "--path=/", "-", "007", "7", "1e3", "1000", "$HOME", "a,b", "'", "a & b"]


@pytest.fixture
def run(wordpress, tmp_path):
    (tmp_path / "wp").write_text(STAND_IN)
    (tmp_path / "wp").chmod(0o700)

    def run(changes):
        (tmp_path / "tags.sh").write_text(script(changes))
        line = ["sh", tmp_path / "tags.sh", f"--path={wordpress.folder}/site"]
        variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        done = subprocess.run(line, env=variables, capture_output=True, text=True)
        return done.returncode, done.stdout

    return run


def exported(wordpress, tmp_path):
    with open_source(wordpress.export(tmp_path / "export.xml")) as source:
        return targets(source)


def test_it_changes_only_tags_and_can_run_twice(wordpress, run, tmp_path):
    fields = {"post_content": '<iframe src="/"></iframe>', "tags_input": ["Old & stale", "Rye"]}
    ids = wordpress.publish(
        fields | {"post_title": "It's <em>$(rye)</em> & 料理"},
        fields | {"post_title": "END_OF_PHP", "post_status": "draft"},
    )
    before, names = wordpress.rows(), [*ODD_NAMES, "END_OF_CHANGES", "{program}", *SHELL_NAMES]
    known = exported(wordpress, tmp_path).values()
    for _ in range(2):
        outcome = run((target, [*names, "RYE"], ["old & STALE", "absent"]) for target in known)
        assert outcome == (0, "Posts up to date: 2. Skipped: 0.\n")
        assert wordpress.tags() == {id: sorted([*names, "Rye"]) for id in ids}
    assert wordpress.rows() == before


def test_a_change_of_case_renames_the_tag_and_keeps_its_description(wordpress, run, tmp_path):
    ids = wordpress.publish(*({"post_title": one, "tags_input": ["r&d"]} for one in "AB"))
    wordpress.php("""global $wpdb;
        $wpdb->update($wpdb->term_taxonomy, ['description' => '<p>Hi</p>'], ['count' => 2]);""")
    [before] = wordpress.php("return get_tags();")
    assert run([(exported(wordpress, tmp_path)["A"], ["R&D"], ["r&d"])])[0] == 0
    assert wordpress.tags() == {id: ["R&D"] for id in ids}
    assert wordpress.php("return get_tags();") == [before | {"name": "R&amp;D"}]


def test_an_untitled_post_is_found_by_its_number_and_a_date_of_its_own(wordpress, run, tmp_path):
    wordpress.set_options(permalink_structure="")
    note = {"post_content": "A note.", "post_date": "2020-01-01 10:00:00"}
    [id] = wordpress.publish(note)
    target = exported(wordpress, tmp_path)[""]
    run([(target, ["a"], [])])
    [twin] = wordpress.publish(note)
    run([(target, ["b"], [])])
    assert wordpress.tags() == {id: ["a"], twin: []}


def test_an_id_alone_is_not_enough(wordpress, run, tmp_path):
    rye, spelt = wordpress.publish({"post_title": "Rye"}, {"post_title": "Spelt"})
    target = replace(exported(wordpress, tmp_path)["Rye"], uid=str(spelt))
    moved = replace(target, url="https://old.example/rye/")
    gone = replace(target, title="Gone", url=f"{wordpress.url}/gone/")
    status, output = run([(target, ["a"], []), (moved, ["b"], []), (gone, ["c"], [])])
    assert f'Skipped "{gone.url}"' in run([(replace(gone, title=""), ["c"], [])])[1]
    assert (status, wordpress.tags()) == (1, {rye: ["a", "b"], spelt: []})
    assert 'Skipped "Gone": no post' in output


def test_names_are_the_same_tag_where_they_are_in_tagwright(wordpress, run, tmp_path):
    [id] = wordpress.publish({"post_title": "A", "tags_input": ["Straße", "ΟΔΟΣ", "pas\u200bted"]})
    run([(exported(wordpress, tmp_path)["A"], ["STRASSE", "οδος"], ["pasted"])])
    assert wordpress.tags() == {id: ["Straße", "ΟΔΟΣ"]}


def test_a_name_that_wordpress_alters_is_reported_and_not_added(wordpress, run, tmp_path):
    [id] = wordpress.publish({"post_title": "A"})
    status, output = run([(exported(wordpress, tmp_path)["A"], ["&#39;"], [])])
    assert (status, wordpress.tags()) == (1, {id: []})
    assert "WordPress alters the name" in output
