from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus.blog_names import named_blog
from corpus.importing.report import counted
from corpus.models import Blog
from corpus.names import clean_name
from corpus.writing import connections, marks, overruled, previews, runs
from corpus.writing.emptied import emptied_tags
from corpus.writing.models import PostWrite, Write
from tagger_site import commands
from tagger_site.errors import UserError

State = PostWrite.State


class Command(commands.Command):
    help = "Show what would change in a blog's source, write it, or take the last write back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="BLOG")
        step = parser.add_mutually_exclusive_group()
        step.add_argument("--apply", action="store_true", help="write the changes")
        step.add_argument("--undo", action="store_true", help="take the last write back")
        parser.add_argument("--folder", type=Path, help="where the static site is from now on")
        parser.add_argument(
            "--again", action="store_true", help="include what was changed back in the blog"
        )

    def handle(
        self, *, name: str, apply: bool, undo: bool, again: bool, folder: Path | None, **_: Any
    ) -> None:
        if again and undo:
            raise UserError("--again goes with a preview or with --apply, not with --undo.")
        blog = named_blog(name)
        if folder:
            connections.name_folder(blog, folder.absolute())
        if undo:
            self._undo(blog)
        elif apply:
            self._apply(blog, again)
        else:
            self._preview(blog, again)

    def _preview(self, blog: Blog, again: bool) -> None:
        with previews.turn_to_write(blog):
            planned, _ = previews.compare(blog, self.report, again=again)
        if not connections.place_of(blog):  # Then the patch is the only way into the blog.
            marks.note_handed(blog, [one.post_id for one in planned if not one.error])
        self._show(blog, planned, again)
        self._conclude(blog, planned, State.PLANNED, "--apply would change")

    def _apply(self, blog: Blog, again: bool) -> None:
        if connections.has_files(blog) and not connections.place_of(blog):
            raise UserError(f"{runs.NO_FOLDER} Give --folder, or leave out --apply for a patch.")
        if again:
            overruled.write_again(blog)
        write = previews.preview(blog, self.report)
        self._show(blog, posts := _posts(write), again)
        if posts or write.state == Write.State.WRITING:
            runs.apply(write, self.report)
        self._conclude(blog, _posts(write), State.WRITTEN, "Wrote and verified")

    def _undo(self, blog: Blog) -> None:
        if not (write := runs.last_write(blog)):
            raise UserError(f"Nothing has been written to {blog.name} that could be undone.")
        runs.undo(write, self.report)
        self._conclude(blog, _posts(write), State.UNDONE, "Took the write back in")

    def _show(self, blog: Blog, posts: list[PostWrite], again: bool) -> None:
        if not again and (count := overruled.taggings(blog).count()):
            said = f"Left out: {counted(count, 'tag')} changed back in the blog. See --again."
            self.stderr.write(said, style_func=str)
        for one in posts:
            if one.state == State.PLANNED and not one.error:
                self.stdout.write(one.diff or _change(one))

    def _conclude(self, blog: Blog, posts: list[PostWrite], state: str, verb: str) -> None:
        failed = [one for one in posts if one.error]
        for one in failed:
            named = one.error.startswith(f"{_label(one)}: ")
            self.stderr.write(one.error if named else f"{_label(one)}: {one.error}", style_func=str)
        count = sum(one.state == state and not one.error for one in posts)
        where = f" at {place}" if (place := connections.place_of(blog)) else ""
        said = f"{verb} {counted(count, 'post')}{where}."
        self.stdout.write(said if count or failed else "Nothing to change.")
        standing = (
            (one.before, one.after, one.error) for one in posts if one.state != State.UNDONE
        )
        if emptied := emptied_tags(blog, standing):
            self.stdout.write(f"These tags stay in the blog without posts: {', '.join(emptied)}")
        if failed and state != State.PLANNED:
            raise UserError(f"{counted(len(failed), 'post')} could not be changed.")


def _posts(write: Write) -> list[PostWrite]:
    return list(write.posts.select_related("post").order_by("pk"))


def _label(one: PostWrite) -> str:
    return clean_name(one.post.path if one.post.original_digest else f"{one.post} ({one.post.uid})")


def _change(one: PostWrite) -> str:
    changes = [*(f"-{name}" for name in one.dropped), *(f"+{name}" for name in one.added)]
    return f"{_label(one)}: {', '.join(changes)}"
