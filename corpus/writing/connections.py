"""Connecting a blog to where it lives, and opening a publisher for that place."""

from base64 import urlsafe_b64encode
from importlib import import_module
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from corpus.importing.destination import Destination
from corpus.importing.keys import site_key
from corpus.importing.matching import SAVED_DRAFT
from corpus.importing.run import import_source
from corpus.importing.summary import Summary
from corpus.models import Blog, Post
from corpus.publishers.contract import Account, PostError, Publisher, Target
from corpus.publishers.files.static_site import CopyPublisher, FolderPublisher, site_in
from corpus.reading import NEWEST_FIRST
from corpus.web.http import Client
from corpus.writing.models import Connection
from corpus.writing.targets import target_of
from tagger_site.errors import UserError
from tagger_site.hosting import may_reach_private_network
from tagger_site.progress import Report

_COMPARED = 100
_CONNECT_SECONDS = 30
_RUN_SECONDS = 12 * 60 * 60


def connect(blog: Blog, platform: str, address: str, user: str, secret: str) -> Connection:
    client = Client(allow_private=may_reach_private_network(), seconds=_CONNECT_SECONDS)
    account = _platform(platform).connect(client, address, user, secret)
    fields = {name: getattr(account, name) for name in ("api", "site", "user", "unsafe")}
    fields |= {"platform": platform, "sealed_secret": cipher().encrypt(account.secret.encode())}
    _check_is_its_site(Connection(blog=blog, **fields))
    return Connection.objects.update_or_create(blog=blog, defaults=fields)[0]


def _check_is_its_site(connection: Connection) -> None:
    """Else reading its posts would mix two blogs. A site that has moved still has the posts."""
    blog = connection.blog
    if blog.site and blog.site == site_key(connection.site):
        return
    posts = blog.posts.live().exclude(format=SAVED_DRAFT)
    posts = posts.order_by("draft", NEWEST_FIRST)[:_COMPARED]
    found = open_site(connection).read([target_of(post) for post in posts])
    if posts and all(isinstance(one, PostError) for one in found):
        raise UserError(
            f"{connection.site} has none of the latest posts of {blog.title}, so it was not "
            "connected. Check the address, or import that site as a blog of its own."
        )


def name_folder(blog: Blog, folder: Path) -> None:
    if not folder.is_absolute() or not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Give its full path.")
    root, generator = site_in(folder)
    paths = _files(blog).values_list("path", flat=True)
    if not any((root / path).is_file() for path in paths):
        example = f", such as {paths[0]}" if paths else ""
        raise UserError(f"{folder} holds none of this blog's posts{example}.")
    blog.folder, blog.generator = str(root), generator
    blog.save(update_fields=["folder", "generator"])


def disconnect(blog: Blog) -> None:
    Connection.objects.filter(blog=blog).delete()
    Blog.objects.filter(pk=blog.pk).update(folder="")


def connection_of(blog: Blog) -> Connection | None:
    return Connection.objects.filter(blog=blog).first()


def likely_platform(blog: Blog) -> str:
    """Empty if its posts came by a feed, or in another form that does not tell."""
    formats = blog.posts.live().values_list("format", flat=True)
    return formats.filter(format__in=Connection.Platform.values).first() or ""


def place_of(blog: Blog) -> str:
    """The site or folder that writes go to; empty if there is none."""
    return connection.site if (connection := connection_of(blog)) else blog.folder


def has_files(blog: Blog) -> bool:
    return _files(blog).exists()


def open_site(connection: Connection) -> Any:
    try:
        secret = cipher().decrypt(bytes(connection.sealed_secret)).decode()
    except InvalidToken:
        raise UserError("The stored password can no longer be read. Connect again.") from None
    account = Account(connection.api, connection.site, connection.user, secret, connection.unsafe)
    client = Client(allow_private=may_reach_private_network(), seconds=_RUN_SECONDS)
    return _platform(connection.platform).Site(client, account)


def import_posts(blog_id: int, report: Report) -> Summary:
    """Read every post through the blog's connection, drafts included."""
    connections = Connection.objects.select_related("blog__owner")
    if not (connection := connections.filter(blog=blog_id).first()):
        raise UserError("The blog is no longer connected.")
    blog = connection.blog
    # By name, so that the import refuses a site that is not this blog's.
    return import_source(open_site(connection).source(), Destination(blog.owner, blog.name), report)


def open_publisher(blog: Blog) -> Publisher:
    """For an uploaded static site, one that works on the stored copies of its files."""
    if connection := connection_of(blog):
        return open_site(connection)
    if blog.folder:
        if not Path(blog.folder).is_dir():
            raise UserError(
                f"The folder {blog.folder} is not there any more. "
                "If you have moved it, name the new folder or import the site from there."
            )
        return FolderPublisher(Path(blog.folder), blog.generator)
    if has_files(blog):
        return open_copies(blog)
    raise UserError(f"{blog.title} is not connected to a WordPress site, a Ghost site or a folder.")


def open_copies(blog: Blog) -> CopyPublisher:
    def original(target: Target) -> bytes | None:
        return post.original if (post := blog.posts.filter(uid=target.uid).first()) else None

    inherited = dict(_files(blog).values_list("path", "inherited_tags"))
    return CopyPublisher(original, blog.generator, inherited)


def _files(blog: Blog) -> QuerySet[Post]:
    return blog.posts.live().exclude(original_digest=None)


def _platform(name: str) -> Any:
    return import_module(f"corpus.publishers.platforms.{Connection.Platform(name).value}")


def cipher() -> Fernet:
    # The secret key is kept outside the database, so a copy of the database alone is useless.
    key = salted_hmac("tagwright.connection", "", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
