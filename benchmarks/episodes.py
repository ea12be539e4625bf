"""Training data for Best's ranker: the corpus replayed in each situation that users are in."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from benchmarks import sets
from benchmarks.prior_builder import WITHOUT_CCA, WITHOUT_SPACES
from suggestions.engine.arrays import Array
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.evidence import Evidence
from suggestions.engine.best.lexicon import Lexicon, concept_of
from suggestions.engine.best.perspective import Perspective
from suggestions.engine.best.prior import Prior
from suggestions.engine.fitting import fit
from suggestions.engine.model import Model, empty_model


@dataclass(frozen=True)
class Episode:
    """One batch of posts with their candidates, as the product would see them."""

    situation: str
    blog: str
    names: list[str]
    features: Array  # (n_candidates, n_features)
    queries: Array  # (n_candidates,)
    right: Array  # (n_candidates,)
    wanted: Array  # (n_posts,) how many tags each post lacks


def play(
    situation: str,
    model: Model,
    prior: Prior,
    own: Sequence[sets.Post],
    posts: Sequence[sets.Post],
    given: Sequence[int] = (),
) -> Episode:
    """Ask about `posts`, each showing its first `given` tags, in a blog that consists of `own`."""
    given = given or [0] * len(posts)
    view = sets.view_of(model, posts[0]["blog"], own, posts)
    queries = [
        replace(sets.query(post, post["tags"][:count]), post=sets.post_number(post))
        for post, count in zip(posts, given, strict=True)
    ]
    evidence = Evidence(Asked(Perspective(view, prior), queries))
    analyzer, numbers = view.layer.analyzer, evidence.candidates.queries
    words = evidence.words * (evidence.mention_rows >= 0)[:, None]
    offered = evidence.candidates.concepts.copy()
    renewed = np.flatnonzero(evidence.years.renewed)
    for row, tag in zip(renewed.tolist(), evidence.candidates.tags[renewed].tolist(), strict=True):
        offered[row] = concept_of(evidence.years.name(row, view.vocabulary.keys[tag]), analyzer)
    right, wanted = np.zeros(len(numbers), bool), []
    for number, (post, count) in enumerate(zip(posts, given, strict=True)):
        truth, rows = post["tags"][count:], numbers == number
        concepts = {concept_of(name, analyzer) for name in truth}
        right[rows] = np.isin(offered[rows], list(concepts))
        # A phrase has no concept of a tag yet, so it is compared word by word.
        named = Lexicon.of((name.casefold(), analyzer) for name in truth)
        missing = named.words[~np.isin(named.concepts, offered[rows])]
        right[rows] |= (words[rows, None] == missing[missing[:, 0] > 0]).all(axis=2).any(axis=1)
        wanted.append(len(concepts))
    features = np.column_stack(list(evidence.features.values())).astype(np.float16)
    names = list(evidence.features)
    return Episode(situation, posts[0]["blog"], names, features, numbers, right, np.array(wanted))


def blog_episodes(model: Model, prior: Prior, posts: Sequence[sets.Post]) -> Iterator[Episode]:
    """One blog of the `model`'s corpus, in company and alone, with tags and without."""
    chance = random.Random(posts[0]["blog"])
    alone = fit(sets.snapshot(posts), WITHOUT_SPACES)
    tagged = [post for post in posts if post["tags"]]

    for number, (earlier, later) in enumerate(_histories(tagged, chance)):
        situation, corpus = ("next alone", alone) if number % 2 else ("next", model)
        yield play(situation, corpus, prior, earlier, later)

    # A blog that is not stored. A long one is asked about more of its posts, here and below,
    # since the ranker gains more from distinct posts than from the same ones again.
    for situation, corpus in [("new", model), ("new alone", empty_model())]:
        strangers = chance.sample(tagged, min(30 + len(tagged) // 12, len(tagged)))
        yield play(situation, corpus, prior, [], strangers)
    for corpus in (model, alone):
        for situation, kept, asked in _lapses(tagged, chance):
            own = [post | {"tags": kept.get(post["id"], [])} for post in posts]
            shown = [kept.get(post["id"], []) for post in asked]
            asked = [
                post | {"tags": list(dict.fromkeys([*tags, *post["tags"]]))}
                for post, tags in zip(asked, shown, strict=True)
            ]
            yield play(situation, corpus, prior, own, asked, list(map(len, shown)))


def _histories(
    tagged: list[sets.Post], chance: random.Random
) -> Iterator[tuple[list[sets.Post], list[sets.Post]]]:
    """Earlier posts and later ones: every post in its turn, and then stretches at random, some
    with as short a history as a new blogger has."""
    for cut in range(15, len(tagged) - 5, 30):
        yield tagged[:cut], tagged[cut : cut + 30]
    for _ in range(min(30, 10 + len(tagged) // 25)):
        size = chance.choice([5, 15, 25, 30])
        cut = chance.randrange(1, max(2, len(tagged) - size // 2))
        start = max(0, cut - chance.choice([3, 20, 40, 100, 9999, 9999]))
        yield tagged[start:cut], tagged[cut : cut + size]


def _lapses(
    tagged: list[sets.Post], chance: random.Random
) -> Iterator[tuple[str, dict[str, list[str]], list[sets.Post]]]:
    """The ways in which a blog lacks tags: each with the tags that its posts keep, and the posts
    to ask about."""

    def some(posts: list[sets.Post], count: int) -> list[sets.Post]:
        return chance.sample(posts, min(count, len(posts)))

    def some_tags(post: sets.Post, count: int) -> list[str]:
        return chance.sample(post["tags"], count)

    whole = {post["id"]: post["tags"] for post in tagged}
    for _ in range(1 + len(tagged) // 400):
        asked = some(tagged, min(30, len(tagged) // 4))
        yield "archive", whole | {post["id"]: [] for post in asked}, asked
        yield "untagged", {}, some(tagged, 20)

    several = [post for post in tagged if len(post["tags"]) > 1]
    for _ in range(ceil(len(several) / 150)):
        asked = some(several, min(30, 1 + len(tagged) // 4))
        left = {
            post["id"]: some_tags(post, chance.randrange(1, len(post["tags"]))) for post in asked
        }
        yield "some tags", whole | left, asked

    for count in (1, 2, 6):
        asked = some(tagged, count + 12)
        first = {
            post["id"]: some_tags(post, chance.randint(1, len(post["tags"])))
            for post in asked[:count]
        }
        yield "first accepts", first, asked[count:]

    done = some(tagged, int(len(tagged) * chance.uniform(0.1, 0.6)))
    kept = {post["id"]: post["tags"] for post in done}
    yield "partly tagged", kept, some([post for post in tagged if post["id"] not in kept], 30)
    for count in (1, 1, 2, 3, 5, 12):
        yield "by tag", _tagged_by_tag(tagged, count, chance), some(tagged, 14)


def _tagged_by_tag(
    posts: Sequence[sets.Post], count: int, chance: random.Random
) -> dict[str, list[str]]:
    """By post: some common tags, each on those of its posts that name it most."""
    uses = Counter(name for post in posts for name in set(post["tags"]))
    common = sorted(uses, key=lambda name: (-uses[name], name))[: 2 * count + 3]
    kept = defaultdict(list)
    for name in chance.sample(common, min(count, len(common))):
        having = sets.by_mentions(name, [post for post in posts if name in post["tags"]])
        for post in having[: ceil(len(having) * chance.uniform(0.4, 1))]:
            kept[post["id"]].append(name)
    # Now and then a few posts have been reviewed as well.
    return kept | {
        post["id"]: post["tags"] for post in chance.sample(posts, chance.choice([0, 0, 4]))
    }


def community_episodes(posts: Sequence[sets.Post], prior: Prior) -> Iterator[Episode]:
    """At each of nine dates, the next fifth of the posts, given all that came before."""
    posts = sorted(posts, key=lambda post: post["date"])
    step = len(posts) // 10
    for cut in range(step, 10 * step, step):
        yield from _members("community", posts[:cut], posts[cut : cut + 2 * step], prior)


def group_episodes(posts: Sequence[sets.Post], prior: Prior) -> Iterator[Episode]:
    """One blog dealt out to made-up members, who therefore share a vocabulary. The corpora hold
    only one real community, which is too few to learn what communities are like."""
    blog, chance = posts[0]["blog"], random.Random(posts[0]["id"])
    tagged = [post for post in posts if post["tags"]][-700:]
    if len(tagged) < 150:
        return
    members = range(1, chance.choice([10, 40, 300]))
    authors = chance.choices(members, [1 / member for member in members], k=len(tagged))
    dealt = [post | {"blog": f"{blog}/{who}"} for post, who in zip(tagged, authors, strict=True)]
    newcomers = [post | {"blog": f"{blog}/new{n % 8}"} for n, post in enumerate(dealt[-70::2])]
    for episode in _members("group", dealt[:-70], newcomers + dealt[-69::2], prior):
        yield replace(episode, situation="group", blog=blog)


def _members(
    kind: str, earlier: Sequence[sets.Post], later: Sequence[sets.Post], prior: Prior
) -> Iterator[Episode]:
    model, own = fit(sets.snapshot(earlier), WITHOUT_CCA), sets.by_blog(earlier)
    for blog, asked in sets.by_blog(later).items():
        situation = f"{kind} next" if blog in own else f"{kind} new"
        yield play(situation, model, prior, own.get(blog, []), asked[:30])
