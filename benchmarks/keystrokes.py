"""Keystrokes to give each post exactly its true tags: on the review page, and by typing.

python -m benchmarks.keystrokes [BENCH [validation]]

The rules, for both sides:
- Each post of blogs/next-post starts untagged, and is judged alone against the corpus.
- The blogger never errs and takes the cheapest way. Tags are equal if `tag_key` says so, which
  makes capitals free. Each character, arrow and Enter is one key, and reading costs nothing.

Typing with completion:
- The field always has the focus. Its list has the blog's tags that start with the typed text,
  most used first, less those already given, with the first one selected.
- A tag of the blog costs its shortest prefix plus arrow presses, plus Enter. Any tag can be typed
  in full, plus Enter, at no cost for getting past the list. The next post is one key.

The review page, with Best's list, `suggestions.review.completions` and the page's own matching.js:
- A numbered suggestion is one key. One key accepts the confident ones, and each that is wrong is
  one more to take back. The next post is one key, which can also accept the confident ones.
- A letter opens the field; a tag that starts otherwise needs `/` first. Arrows select, the right
  arrow copies the selected option into the field, and Enter adds it. Getting past the list to
  the text as typed is paid for in arrows.

tests/browser/test_keys.py presses such keys on the real page. `validation` uses posts held out of
the corpus in place of the truth file. It is optimistic: the shipped statistics have seen them.
"""

import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import django
from playwright.sync_api import Page, sync_playwright

from benchmarks import sets
from corpus.names import distinct_names, tag_key
from suggestions.engine.fitting import fit
from suggestions.engine.methods import DEFAULT_METHOD, POST_METHODS
from suggestions.review.columns import CONFIDENT
from suggestions.review.completions import CANDIDATES, Completion, completions, own_tags

MATCHING = Path(__file__).resolve().parents[1] / "static/js/review/matching.js"
_OPTIONS_BY_PREFIX = """async ([source, known, atHand, wanted]) => {
  const { optionsFor, prepare } = await import(source);
  const [completions, keys] = [prepare(JSON.parse(known)), new Set(atHand)];
  return wanted.map((key) => {
    const prefixes = [...key].map((_, at, letters) => letters.slice(0, at + 1).join(""));
    const lists = prefixes.map((typed) => optionsFor(typed, completions, keys));
    keys.add(key);
    return lists.map((options) => options.map((one) => one.name));
  });
}"""


def typing_cost(wanted: Sequence[str], by_frequency: Sequence[str]) -> int:
    left, total = list(by_frequency), 1
    for key in wanted:
        ways = [len(key)]
        if key in left:
            before = left[: left.index(key)]
            left.remove(key)
            ways += [n + sum(one.startswith(key[:n]) for one in before) for n in range(1, len(key))]
        total += min(ways) + 1
    return total


def page_keys(
    browser: Page,
    wanted: Sequence[str],
    numbered: Sequence[str],
    confident: Sequence[str],
    known: Sequence[Completion],
) -> list[str]:
    """The keys, by Playwright's names, that give a post the wanted tags and move on."""

    def digits(keys: Sequence[str]) -> list[str]:
        return [str((numbered.index(key) + 1) % 10) for key in keys]

    others = [key for key in wanted if key not in numbered]
    source = f"data:text/javascript,{quote(MATCHING.read_text(encoding='utf-8'))}"
    lists = browser.evaluate(_OPTIONS_BY_PREFIX, [source, json.dumps(known), numbered, others])
    typed = [one for pair in zip(others, lists, strict=True) for one in _field_keys(*pair)]
    offered = [key for key in wanted if key in numbered]
    rest = digits([key for key in offered if key not in confident])
    wrong = digits([key for key in confident if key not in wanted])
    ways = [[*digits(offered), "Enter"], [*rest, "=", *wrong, "Enter"] if wrong else [*rest, ";"]]
    return typed + min(ways, key=len)


def _field_keys(key: str, options_by_prefix: list[list[str]]) -> list[str]:
    """The shortest way to the tag through prefixes of it."""
    to_prefix: dict[int, list[list[str]]] = {1: [[key[0]] if key[0].isalpha() else ["/", key[0]]]}
    ways = []
    for length, options in enumerate(options_by_prefix, start=1):
        keys = min(to_prefix[length], key=len)
        to_prefix.setdefault(length + 1, []).append([*keys, key[length : length + 1]])
        for place, option in enumerate(map(tag_key, options)):
            arrows = min(["ArrowDown"] * place, ["ArrowUp"] * (len(options) - place), key=len)
            if option == key:
                ways.append([*keys, *arrows, "Enter"])
            elif key.startswith(option) and len(option) > length:
                to_prefix.setdefault(len(option), []).append([*keys, *arrows, "ArrowRight"])
    return min(ways, key=len)


def measure(browser: Page, split: sets.Split) -> Counter[str]:
    from suggestions.review.board import SHOWN  # Its models need Django to be set up.

    totals: Counter[str] = Counter()
    for view, posts in split.views(fit(sets.snapshot(split.corpus)), split.next_post):
        by_frequency = [tag_key(one.name) for one in own_tags(view)]
        queries = list(map(sets.query, posts))
        results = POST_METHODS[DEFAULT_METHOD].suggest_posts(view, queries, CANDIDATES)
        for post, query, result in zip(posts, queries, results, strict=True):
            wanted = list(map(tag_key, distinct_names(post["tags"])))
            scores = {tag_key(one.name): one.score for one in result.suggestions[:SHOWN]}
            confident = [key for key, score in scores.items() if score >= CONFIDENT]
            known = completions(view, query, result.suggestions)
            totals.update(
                posts=1,
                tags=len(wanted),
                new=len(set(wanted).difference(by_frequency)),
                commas=sum("," in key and key not in by_frequency for key in wanted),
                numbered=len(scores.keys() & wanted),
                typing=typing_cost(wanted, by_frequency),
                page=len(page_keys(browser, wanted, list(scores), confident, known)),
            )
    return totals


def _next_posts(folder: Path, corpus: list[sets.Post]) -> sets.Split:
    truth = {post["id"]: post["tags"] for post in sets.read(folder / "next-post.truth.jsonl.gz")}
    posts = sets.read(folder / "next-post.jsonl.gz")
    return sets.Split(corpus, [post | {"tags": truth[post["id"]]} for post in posts])


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tagger_site.settings")
    django.setup()
    folder = sets.bench_folder() / "blogs"
    corpus = sets.read(folder / "corpus.jsonl.gz")
    held_out = sys.argv[2:] == ["validation"]
    split = sets.validation_split(corpus) if held_out else _next_posts(folder, corpus)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        totals = measure(chromium.new_page(), split)
    print("{posts} posts, {tags} tags, {new} new to the blog, {numbered} on a key".format(**totals))
    print(f"{totals['commas']} new tags have a comma, at which the page would split them")
    for way in ("typing", "page"):
        print(f"{way}: {totals[way]} keys, {totals[way] / totals['posts']:.2f} a post")
    print(f"ratio: {totals['page'] / totals['typing']:.3f}")
