"""Walk an RSS channel's elements while holding only one of them in memory."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from lxml import etree

from corpus.importers.files import MB, NOT_UTF8, File
from corpus.importers.values import label
from corpus.importers.xml_repair import repaired
from tagger_site.errors import UserError

MAX_ITEM_BYTES = 100 * MB
MAX_ITEM_NODES = 500_000

Element: TypeAlias = Any  # lxml ships no types.


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def channel_elements(file: File) -> Iterator[Element]:
    """Each child of `channel`, once it is whole. It is freed when the next is asked for."""
    parser = etree.XMLPullParser(
        events=["start"],
        tag="channel",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,  # Pasted images make bodies longer than libxml2's default limit.
    )
    channel = None
    held = 0
    for chunk in repaired(file.chunks(), file.name):
        try:
            parser.feed(chunk)
        except etree.XMLSyntaxError as error:
            raise _malformed(file, error) from None
        for _, element in parser.read_events():
            if channel is None:
                channel = element
            elif element.getparent() is channel.getparent():
                raise UserError(f"{file.name} holds two channels. Import one export at a time.")
        held += len(chunk)
        if channel is None:
            if held > MB:
                break
            continue
        # The last child may still be open.
        for element in channel[:-1]:
            yield element
            element.clear()
            channel.remove(element)
            held = len(chunk)
        if len(channel):
            _drop_comments(channel[-1])
        if held > MAX_ITEM_BYTES or channel.xpath("count(//*) + count(//@*)") > MAX_ITEM_NODES:
            raise UserError(
                f"{file.name} has an item of over {MAX_ITEM_BYTES // MB} MB "
                f"or {MAX_ITEM_NODES:,} elements."
            )
    try:
        parser.close()
    except etree.XMLSyntaxError:
        message = f"{file.name} is cut off (incomplete). Export or download it again."
        raise UserError(message) from None
    if channel is not None:
        yield from channel


def _drop_comments(item: Element) -> None:
    # One post can have tens of thousands, and none is wanted.
    for comment in item.findall("{*}comment")[:-1]:
        comment.clear()
        item.remove(comment)


def _malformed(file: File, error: Any) -> UserError:
    if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
        return UserError(f"{file.name}: {NOT_UTF8}")
    cause = label(error.msg.partition(", line ")[0].strip(), 100)
    return UserError(
        f"{file.name}, line {error.lineno}: the XML is damaged or cut off ({cause}). "
        "Export it again."
    )
