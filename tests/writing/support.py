import io

from django.core.management import call_command

from corpus.importers import open_source
from suggestions.deciding.decisions import Choice, record


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def choose(blog, title, name, action="accepted"):
    record(blog, [Choice(blog.posts.get(title=title).pk, name, action)], blog.owner)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def tags_in(folder):
    with open_source(folder) as source:
        return {post.title: list(post.tags or ()) for post in source.posts}
