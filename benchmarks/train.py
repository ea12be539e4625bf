"""Rebuild what ships with Best, from the corpora alone. No scored post is read.

python -m benchmarks.train [BENCH]
"""

import shutil
import warnings
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy.linalg import block_diag
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks import sets
from benchmarks.episodes import Episode, blog_episodes, community_episodes, group_episodes
from benchmarks.prior_builder import WITHOUT_CCA, build_prior
from suggestions.engine import storage
from suggestions.engine.best.method import SHIPPED_FOLDER, Learned
from suggestions.engine.best.prior import Prior
from suggestions.engine.best.ranker import Dense, Ranker
from suggestions.engine.fitting import fit

FOLDS = 4
BLOG_SETS = ("blogs", "languages")
_SEEDS = range(3)  # A network each. Their mean log odds rank better than one of their joint size.
_HIDDEN = (64, 32)
_EPOCHS = 10
_WRONG_SHARE = 0.2  # Of the wrong candidates that are trained on, with a weight to make up for it.
_STRESS = {"community next": 3, "community new": 3}  # One real community stands for all of them.

# Each call of `fit` is meant to be one epoch.
warnings.simplefilter("ignore", ConvergenceWarning)

Corpora = dict[str, list[sets.Post]]


def fold(blog: str) -> int:
    return sets.number(blog) % FOLDS


def read_corpora(bench: Path) -> Corpora:
    return {name: sets.read(bench / name / "corpus.jsonl.gz") for name in (*BLOG_SETS, "community")}


def prior_of(corpora: Corpora, without_fold: int | None = None) -> Prior:
    posts = [post for name in BLOG_SETS for post in corpora.get(name, [])]
    return build_prior([post for post in posts if fold(post["blog"]) != without_fold])


def episodes_of(corpora: Corpora) -> list[Episode]:
    """Each blog meets statistics that were built without it, as a user's blog will."""
    parts = Parallel(n_jobs=2)(delayed(_fold_episodes)(corpora, one) for one in range(FOLDS))
    return [episode for part in parts for episode in part]


def _fold_episodes(corpora: Corpora, number: int) -> list[Episode]:
    prior = prior_of(corpora, without_fold=number)
    episodes: list[Episode] = []
    for name, corpus in corpora.items():
        if name in BLOG_SETS:
            model = fit(sets.snapshot(corpus), WITHOUT_CCA)
            for blog, posts in sets.by_blog(corpus).items():
                if fold(blog) == number:
                    episodes += [*blog_episodes(model, prior, posts), *group_episodes(posts, prior)]
        elif number == 0:
            episodes += community_episodes(corpus, prior)
    return episodes


def train_ranker(
    episodes: Sequence[Episode], without: Collection[str] = (), seeds: Sequence[int] = _SEEDS
) -> Ranker:
    """Several networks, set side by side as one. `without` names groups of features to omit."""
    members = [_train_member(episodes, without, seed) for seed in seeds]
    firsts, seconds, outputs = (
        [one.first for one in members],
        [one.second for one in members],
        [one.output for one in members],
    )
    return Ranker(
        members[0].features,
        Dense(np.hstack([one.weights for one in firsts]), np.hstack([one.bias for one in firsts])),
        Dense(
            block_diag(*(one.weights for one in seconds)), np.hstack([one.bias for one in seconds])
        ),
        Dense(
            np.vstack([one.weights for one in outputs]) / len(seeds),
            np.mean([one.bias for one in outputs], axis=0),
        ),
    )


def _train_member(episodes: Sequence[Episode], without: Collection[str], seed: int) -> Ranker:
    chance = np.random.default_rng(seed)
    names = [name for name in episodes[0].names if name.split(".")[0] not in without]
    columns = [episodes[0].names.index(name) for name in names]
    kept = [one.right | (chance.random(len(one.right)) < _WRONG_SHARE) for one in episodes]
    pairs = list(zip(episodes, kept, strict=True))
    inputs = np.concatenate(
        [one.features[keep][:, columns] for one, keep in pairs], dtype=np.float32
    )
    right = np.concatenate([one.right[keep] for one, keep in pairs])
    sizes = [np.count_nonzero(keep) for keep in kept]
    stress = np.repeat([_STRESS.get(one.situation, 1) for one in episodes], sizes)
    weights = (np.where(right, _WRONG_SHARE, 1) * stress).astype(np.float32)
    mean, scale = inputs.mean(axis=0, dtype=np.float64), inputs.std(axis=0, dtype=np.float64) + 1e-3
    inputs -= mean
    inputs /= scale

    network = MLPClassifier(
        _HIDDEN, alpha=0.2, batch_size=1024, warm_start=True, max_iter=1, random_state=seed
    )
    for epoch in range(_EPOCHS):
        network.set_params(learning_rate_init=2e-3 * (1 - epoch / _EPOCHS) ** 2)
        network.fit(inputs, right, weights)
    first, second, output = map(Dense, network.coefs_, network.intercepts_)
    # Standardising is folded into the first layer.
    scaled = first.weights / scale[:, None]
    first = Dense(scaled.astype(np.float32), (first.bias - mean @ scaled).astype(np.float32))
    return Ranker(names, first, second, output)


def learn(corpora: Corpora) -> Learned:
    return Learned(prior_of(corpora), train_ranker(episodes_of(corpora)))


if __name__ == "__main__":
    learned = learn(read_corpora(sets.bench_folder()))
    shutil.rmtree(SHIPPED_FOLDER, ignore_errors=True)
    storage.save(learned, SHIPPED_FOLDER)
    print(f"Wrote {len(learned.prior.names)} tag names and {len(learned.prior.terms)} terms")
