import io
import json
import random
from datetime import date, timedelta

from django.core.management import call_command

from suggestions.experiments.models import Run
from tests.support import write_jsonl

TOPICS = {
    "bread": "sourdough rye flour crumb crust oven starter loaf",
    "garden": "tomato compost seedling mulch trellis pruning weeds harvest",
    "cycling": "derailleur saddle gravel spokes helmet climb pedal tyre",
    "music": "guitar chord melody rhythm piano tempo scale concert",
}


def network(blogs=12, posts=10, **more):
    """Blogs that each keep to one topic, with three tags a post, written in the same weeks."""
    chance, lines = random.Random(0), []
    for blog in range(blogs):
        topic, words = list(TOPICS.items())[blog % len(TOPICS)]
        for number in range(posts):
            chosen = chance.sample(words.split(), 4)
            line = {
                "id": f"p{number}",
                "blog": f"blog{blog}",
                "url": f"https://blog{blog}.example/p{number}",
                "title": f"Notes {blog} {number}",
                "text": " ".join(chosen * 2),
                "date": str(date(2024, 1, 1) + timedelta(weeks=number)),
                "tags": [topic, *chosen[:2]],
            }
            lines.append(line | more)
    return lines


def readers_lines(blogs=12):
    """Readers who name each blog's topic and all its words."""
    topics = [[topic, *words.split()] for topic, words in TOPICS.items()]
    return [{"blog": f"blog{blog}", "tags": topics[blog % len(topics)]} for blog in range(blogs)]


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def load(folder, lines):
    run("import_blog", write_jsonl(folder / "corpus.jsonl", lines))


def evaluate(*options):
    """The sections by title."""
    run("evaluate", *options)
    return {section.title: section for section in Run.objects.get().findings.sections}


def figures(section):
    """Our own rows' values, by name."""
    return {row.name: [c.value for c in row.cells] for row in section.rows if not row.published}


def saved(path):
    return [json.loads(line) for line in path.read_text().splitlines()]
