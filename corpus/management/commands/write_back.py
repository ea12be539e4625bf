from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus.blog_names import named_blog
from corpus.importing.report import counted
from corpus.names import clean_name
from corpus.writing import connections, overruled, previews, runs
from corpus.writing.emptied import emptied_tags
from corpus.writing.models import PostWrite, Write
from tagger_site import commands
from tagger_site.errors import UserError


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
        blog = named_blog(name)
        if folder:
            connections.name_folder(blog, folder.absolute())
        if again:
            overruled.write_again(blog)
        if undo:
            if not (write := runs.last_write(blog)):
                raise UserError(f"Nothing has been written to {blog.name} that could be undone.")
            runs.undo(write, self.report)
            return self._conclude(write, PostWrite.State.UNDONE, "Took the write back in")
        if apply and connections.has_files(blog) and not connections.place_of(blog):
            raise UserError(f"{runs.NO_FOLDER} Give --folder, or leave out --apply for a patch.")
        write = previews.preview(blog, self.report)
        if count := overruled.taggings(blog).count():
            said = f"Left out: {counted(count, 'tag')} changed back in the blog. See --again."
            self.stderr.write(said, style_func=str)
        for one in (
            write.posts.filter(state=PostWrite.State.PLANNED, error="")
            .select_related("post")
            .order_by("pk")
        ):
            self.stdout.write(one.diff or _change(one))
        if not apply:
            return self._conclude(write, PostWrite.State.PLANNED, "--apply would change")
        if write.posts.exists() or write.state == Write.State.WRITING:
            runs.apply(write, self.report)
        return self._conclude(write, PostWrite.State.WRITTEN, "Wrote and verified")

    def _conclude(self, write: Write, state: str, verb: str) -> None:
        failed = write.posts.exclude(error="").select_related("post").order_by("pk")
        for one in failed:
            named = one.error.startswith(f"{_label(one)}: ")
            self.stderr.write(one.error if named else f"{_label(one)}: {one.error}", style_func=str)
        count = write.posts.filter(state=state, error="").count()
        where = f" at {place}" if (place := connections.place_of(write.blog)) else ""
        said = f"{verb} {counted(count, 'post')}{where}."
        self.stdout.write(said if count or failed else "Nothing to change.")
        if emptied := emptied_tags(write):
            self.stdout.write(f"These tags stay in the blog without posts: {', '.join(emptied)}")
        if failed and state != PostWrite.State.PLANNED:
            raise UserError(f"{counted(len(failed), 'post')} could not be changed.")


def _label(one: PostWrite) -> str:
    return clean_name(one.post.path if one.post.original_digest else f"{one.post} ({one.post.uid})")


def _change(one: PostWrite) -> str:
    changes = [*(f"-{name}" for name in one.dropped), *(f"+{name}" for name in one.added)]
    return f"{_label(one)}: {', '.join(changes)}"
