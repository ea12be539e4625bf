"""The methods by name, with the settings that benchmarks/tune.py chose and the paper's own."""

from suggestions.engine.best.method import Best
from suggestions.engine.best.whole_blog import BestForBlogs
from suggestions.engine.methods.autotag import AutoTag
from suggestions.engine.methods.socialtagger import LSA, SocialTagger
from suggestions.engine.methods.voting import VotingMethod
from suggestions.engine.suggesting import BlogMethod, Method

DEFAULT_METHOD = "best"
METHOD_NAMES = {"best": "Best", "socialtagger": "SocialTagger", "lsa": "LSA", "autotag": "AutoTag"}
POST_METHODS: dict[str, Method] = {
    "best": Best(),
    "socialtagger": SocialTagger(directions=200, neighbours=40, reoccur=1, cooccur=0, sharpness=4),
    "lsa": LSA(directions=300, neighbours=10, reoccur=1, cooccur=0, sharpness=8),
    "autotag": AutoTag(query_terms=50, neighbours=10, boost=8),
}
BLOG_METHODS: dict[str, BlogMethod] = {
    "best": BestForBlogs(),
    "socialtagger": SocialTagger(directions=100, neighbours=20, reoccur=2, cooccur=0, sharpness=2),
    "lsa": LSA(directions=100, neighbours=20, reoccur=2, cooccur=0, sharpness=2),
    "autotag": AutoTag(query_terms=50, neighbours=40, boost=4),
}
# AutoTag's paper gives no values for its settings.
PAPER_PRESET: dict[str, VotingMethod] = {
    "socialtagger": SocialTagger(directions=10, neighbours=4, reoccur=2, cooccur=1),
    "lsa": LSA(directions=10, neighbours=4, reoccur=2, cooccur=1),
}
