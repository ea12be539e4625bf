"""Readers' tags from a file: JSON Lines, plain or gzipped, of a "blog" and its "tags"."""

from collections import defaultdict

from django.db.models import Exists, OuterRef

from corpus.importers import jsonl
from corpus.importers.files import MB, File
from corpus.importers.values import storable
from corpus.models import Blog, Post
from corpus.names import distinct_names
from tagger_site.database import batches
from tagger_site.errors import UserError

MAX_BYTES = 20 * MB  # Once unpacked.


def read_readers(file: File) -> dict[str, list[str]]:
    """The tags of each blog, by its name. Several lines for one blog add up."""
    content = bytearray()
    for chunk in file.chunks():
        content += chunk
        if len(content) > MAX_BYTES:
            raise UserError(f"{file.name} holds over {MAX_BYTES // MB} MB.")
    tags: dict[str, list[str]] = defaultdict(list)
    unpacked = File.in_memory(file.name, bytes(content))
    for blog, names in jsonl.read_lines(unpacked, _entry, 'a "blog" and its "tags"'):
        tags[blog] += names
    found = {blog: list(distinct_names(names)) for blog, names in tags.items() if names}
    if not found:
        raise UserError(f"{file.name} holds no tags.")
    if not public_ids(list(found)):
        raise UserError(f'No "blog" in {file.name} is the name of a public blog in the corpus.')
    return found


def public_ids(names: list[str]) -> dict[str, int]:
    published = Exists(Post.objects.public().filter(blog=OuterRef("pk")))
    blogs = Blog.objects.filter(published).values_list("name", "pk")
    return {name: pk for batch in batches(names) for name, pk in blogs.filter(name__in=batch)}


def _entry(row: jsonl.Row) -> tuple[str, tuple[str, ...]]:
    blog = (jsonl.string(row, "blog") or jsonl.string(row, "id")).strip()
    names = row.get("tags")
    if not blog or not isinstance(names, list) or any(type(n) not in (str, int) for n in names):
        raise UserError('expected a "blog", and its "tags" as a list such as ["bread", "rye"].')
    return blog, distinct_names(storable(str(name)) for name in names)
