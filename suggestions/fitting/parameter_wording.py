"""The parts and their parameters, in plain words."""

from collections.abc import Mapping

from suggestions.engine.methods import METHOD_NAMES

EXPLANATIONS = {
    "directions": (
        "Directions (E)",
        "How many themes texts are compared on. Few give broad tags; many tell close topics apart.",
    ),
    "neighbours": (
        "Neighbours (K)",
        "How many of the most similar posts or blogs lend their tags.",
    ),
    "reoccur": (
        "Reoccurrence cut-off",
        "A tag is kept only if at least this many authors use it. 0 turns the filter off.",
    ),
    "cooccur": (
        "Co-occurrence cut-off",
        "A tag is kept only if this many blogs use it with one of the author's. 0 turns it off.",
    ),
    "sharpness": (
        "Sharpness",
        "How far the nearest neighbours outweigh the others. At 0, all count the same.",
    ),
    "query_terms": (
        "Query terms",
        "How many of the text's most distinctive words are searched for.",
    ),
    "boost": ("Boost", "Multiplies the votes for a tag that the blog already uses. 1 is no boost."),
    "fade": (
        "Weight of rejections",
        "How far rejecting a tag lowers it for the blog's other posts. 0 leaves them as they were.",
    ),
    "sample": (
        "Posts read",
        "How many posts, spread over the archive, are read. More take longer.",
    ),
    "text_rank": ("Text rank", "How many themes of the texts are kept. More take longer to fit."),
    "tag_rank": ("Tag rank", "How many themes of the tags are kept. More take longer to fit."),
    "ridge": ("Ridge", "Guards against chance links between words and tags. 0 is classical CCA."),
}
_FITTED_DIRECTIONS = (
    "Directions",
    "How many links between texts and tags are kept. SocialTagger's E cannot be larger.",
)


def part_title(part: str) -> str:
    subject, _, method = part.partition(".")
    if not method:
        return "The fit"
    return f"{METHOD_NAMES[method]} for {'posts' if subject == 'post' else 'whole blogs'}"


def explained(part: str, name: str) -> tuple[str, str]:
    """A parameter's label, and what it does."""
    if (part, name) == ("fit", "directions"):
        return _FITTED_DIRECTIONS
    return EXPLANATIONS.get(name) or (name.replace("_", " ").capitalize(), "")


def differences(
    part: str, old: Mapping[str, float], new: Mapping[str, float]
) -> list[tuple[str, str, str]]:
    """(label, old value, new value) of the parameters that differ."""
    return [
        (explained(part, name)[0], f"{old[name]:g}", f"{value:g}")
        for name, value in new.items()
        if old.get(name, value) != value
    ]
