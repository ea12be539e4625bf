"""The pending changes as files, for a blog that Tagwright cannot write to itself."""

from corpus.models import Blog, Post
from corpus.publishers.files.static_site import CopyPublisher
from corpus.publishers.platforms import wp_cli
from corpus.writing.connections import open_copies
from corpus.writing.edits import Edit
from corpus.writing.marks import note_handed
from corpus.writing.models import Write
from corpus.writing.pending import pending_edits
from corpus.writing.targets import read_live, target_of


def changed_copies(write: Write) -> CopyPublisher:
    """The stored files, with exactly what the preview showed."""
    copies, changes = open_copies(write.blog), write.posts.filter(error="")
    note_handed(write.blog, list(changes.values_list("post", flat=True)))
    for one in changes.select_related("post").order_by("pk").iterator():
        live = read_live(copies, one.post)
        copies.write(live, Edit(**one.edit).apply(live.tags))
    return copies


def wp_cli_script(blog: Blog) -> str:
    edits = pending_edits(blog)
    note_handed(blog, list(edits))
    posts = Post.objects.in_bulk(list(edits))
    return wp_cli.script(
        (target_of(posts[pk]), [*edit.rename.values(), *edit.add], [*edit.rename, *edit.remove])
        for pk, edit in edits.items()
    )
