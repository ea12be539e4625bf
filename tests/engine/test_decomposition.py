import numpy as np
from sklearn.cross_decomposition import CCA

from suggestions.engine.arrays import standardise
from suggestions.engine.decomposition import fit_cca, fit_latent_space
from suggestions.engine.tokens import Tokens


def two_views(size=400):
    random = np.random.default_rng(1)
    topics = random.normal(size=(size, 3)) * [3, 1, 0.4]
    return [
        topics @ random.normal(size=(3, width)) + random.normal(size=(size, width)) + 5
        for width in (7, 5)
    ]


def test_without_a_ridge_it_is_scikit_learns_cca():
    text, tags = two_views()
    text_directions, tag_directions, correlations = fit_cca(text, tags, directions=3, ridge=0)
    their_text, their_tags = CCA(3, max_iter=5000, tol=1e-12).fit_transform(text, tags)

    def correlation(ours, theirs):
        return [np.corrcoef(ours[:, k], theirs[:, k])[0, 1] for k in range(3)]

    np.testing.assert_allclose(correlations, correlation(their_text, their_tags), atol=1e-4)
    for ours, theirs in [
        (text_directions.project(text), their_text),
        (tag_directions.project(tags), their_tags),
    ]:
        np.testing.assert_allclose(np.abs(correlation(ours, theirs)), 1, atol=1e-4)


def test_the_ridge_stops_noise_from_correlating_perfectly():
    text, tags = np.random.default_rng(2).normal(size=(2, 20, 30))
    assert fit_cca(text, tags, 3, ridge=0)[2].min() > 0.999
    assert fit_cca(text, tags, 3, ridge=1)[2].max() < 0.8


def test_dot_products_of_standardised_rows_are_pearson_correlations():
    rows = two_views(6)[0]
    np.testing.assert_allclose(standardise(rows) @ standardise(rows).T, np.corrcoef(rows))


def test_lsa_joins_texts_that_share_no_word_but_a_context():
    texts = ["car engine", "automobile engine", "car automobile", "rose petal", "tulip petal"]
    space, _ = fit_latent_space(Tokens.of(("english", "", text) for text in texts).bags, rank=2)
    words = Tokens.of(("english", "", word) for word in ["rose", "tulip", "car"]).bags
    rose, tulip, car = (row / np.linalg.norm(row) for row in space.project(words))
    assert rose @ tulip > 0.99
    assert abs(rose @ car) < 0.01
