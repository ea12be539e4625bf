import random
from contextlib import suppress

import pytest

from corpus import moderation
from corpus.models import Tag
from tagger_site.errors import UserError
from tagger_site.jobs.runner import run_due_jobs
from tests.admin.support import act, confirm, logged, offered, stored, tags
from tests.samples import BAKERY, post
from tests.support import command, import_posts


def merges():
    return dict(Tag.objects.exclude(merged_into=None).values_list("key", "merged_into__key"))


def test_a_merge_changes_what_others_are_offered_and_not_the_blog(admin_client, bakery, garden):
    lines = [*BAKERY, post("8", "Bread from the garden", BAKERY[0]["text"], ["Zzyzx"])]
    import_posts(bakery.owner, "bakery", lines)
    run_due_jobs()
    before = command("export_corpus")
    assert "zzyzx" in offered()
    confirm(admin_client, "merge", tags("zzyzx"), name="Wild Yeast")
    for _ in ("before a refit", "after one"):
        assert offered() & {"zzyzx", "wild yeast"} == {"wild yeast"}
        assert "zzyzx" in offered(BAKERY[6] | {"blog": "bakery"})
        run_due_jobs()
    assert command("export_corpus") == before

    act(admin_client, "unmerge", tags("wild yeast"))
    assert offered() & {"zzyzx", "wild yeast"} == {"zzyzx"}
    assert not Tag.objects.filter(key="wild yeast").exists()
    assert logged() == [("zzyzx", "Merged into “wild yeast”."), ("zzyzx", "No longer merged.")]


def test_the_old_name_does_not_come_back_from_the_text(bakery, garden):
    moderation.merge(tags("sourdough"), "levain")
    assert offered() & {"sourdough", "levain"} == {"levain"}
    import_posts(garden.owner, "other", [post("1", "Levain", BAKERY[0]["text"], ["levain"])])
    run_due_jobs()
    assert offered(BAKERY[6] | {"blog": "bakery"}) & {"sourdough", "levain"} == {"sourdough"}


def test_stored_suggestions_follow_a_merge_at_once(bakery, garden):
    assert "sourdough" in stored(garden, "4")
    moderation.merge(tags("sourdough"), "levain")
    assert stored(garden, "4") & {"sourdough", "levain"} == {"levain"}
    assert "sourdough" in stored(bakery, "7")


def test_chains_stay_flat_and_a_circle_is_refused(admin_client, bakery):
    confirm(admin_client, "merge", tags("rye", "starter"), name="Starter")
    confirm(admin_client, "merge", tags("starter"), name="sourdough")
    confirm(admin_client, "merge", tags("crust"), name="rye")
    flat = dict.fromkeys(["rye", "starter", "crust"], "sourdough")
    assert merges() == flat
    for name, cause in [
        ("rye", "Undo that merge"),
        ("sourdough", "nothing to"),
        ("\u200b", "from 1"),
    ]:
        assert cause in confirm(admin_client, "merge", tags("sourdough"), name=name).text
    assert merges() == flat


def test_merged_tags_are_banned_with_their_target(bakery):
    moderation.merge(tags("rye"), "grain")
    assert set(moderation.set_banned(tags("grain"), True)) == set(tags("grain", "rye"))
    with pytest.raises(UserError, match="Unban that"):
        moderation.set_banned(tags("rye"), False)
    with pytest.raises(UserError, match="is banned"):
        moderation.merge(tags("crust"), "grain")
    moderation.set_banned(tags("grain"), False)
    assert not moderation.banned_keys()


def test_no_sequence_of_actions_makes_a_chain_or_shows_a_banned_name(bakery):
    chance, most = random.Random(0), 0
    for _ in range(120):
        known = list(Tag.objects.order_by("key"))
        some, name = chance.sample(known, 2), chance.choice([*map(str, known), "new"])
        step, *arguments = chance.choice(
            [(moderation.merge, name)] * 4
            + [(moderation.set_banned, flag) for flag in (True, False, False)]
            + [(moderation.unmerge,)]
        )
        with suppress(UserError):
            step(some, *arguments)
        assert merges().keys().isdisjoint(merges().values())
        assert not Tag.objects.filter(banned=False, merged_into__banned=True).exists()
        most = max(most, len(merges()))
    assert most > 3
