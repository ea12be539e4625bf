"""SocialTagger's figure 1: most tags are used by one author."""

from collections import Counter

from suggestions.engine.snapshot import Snapshot
from suggestions.engine.trials.findings import Figure, Section, counted
from tagger_site.charts import Chart, Point, Series

TITLE = "Tag frequency"


def tag_frequency(corpus: Snapshot) -> Section:
    if not corpus.taggings:
        return Section(TITLE, unsupported="No public post has a tag from its author.")
    uses = {
        "Blogs": Counter(key for key, _ in {(t.key, t.blog) for t in corpus.taggings}),
        "Posts": Counter(key for key, _ in {(t.key, t.post) for t in corpus.taggings}),
    }
    # Each band is twice as wide as the last: 1, 2–3, 4–7 and so on.
    bands = {unit: Counter(map(int.bit_length, one.values())) for unit, one in uses.items()}
    places = range(1, max(bands["Posts"]) + 1)
    chart = Chart(
        "Number of tags, by how widely they are used",
        "Blogs or posts with the tag",
        ["1", *(f"{2 ** (place - 1)}–{2**place - 1}" for place in places[1:])],
        [
            Series(unit, [Point(tags[place]) if tags[place] else None for place in places])
            for unit, tags in bands.items()
        ],
        ",.0f",
        logarithmic=True,
    )
    total = len(uses["Posts"])
    note = (
        f"Authors use {counted(total, 'tag')}: {bands['Blogs'][1] / total:.0%} in only one blog,"
        f" and {bands['Posts'][1] / total:.0%} on only one post. On other data, SocialTagger's"
        " paper found 10,577 tags in 2,000 blogs, very many of them with a single author."
    )
    return Section(TITLE, [note], figures=[Figure(chart)])
