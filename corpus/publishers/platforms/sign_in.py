"""From an address as it was pasted to one that may be given a password or key."""

import re
from urllib.parse import urlsplit

from corpus.importers.values import label, web_address
from corpus.web.addresses import spellings
from corpus.web.failures import first_to_answer
from corpus.web.http import Client, Response
from tagger_site.errors import UserError


def pasted(text: str) -> str:
    """A secret without the spaces, quotes and invisible characters that copying adds."""
    return re.sub(r"""[\s"'`“”‘’\u200b-\u200f\u2060\ufeff]""", "", text)


def first_answer(client: Client, typed: str, admin_pages: str) -> tuple[str, Response]:
    """The address less what the pattern `admin_pages` matches, and its answer to the public."""
    addresses = (
        re.sub(admin_pages, "/", web_address(one).partition("?")[0], count=1)
        for one in spellings(typed)
    )
    return first_to_answer(addresses, lambda address: client.send("GET", address, {}))


def trusted(address: str, api: str) -> str:
    """The API's address, if it is on the host that the user named, and no less secure."""
    named, found = urlsplit(address), urlsplit(web_address(api))
    if len({one.netloc.lower().removeprefix("www.") for one in (named, found)}) > 1:
        raise UserError(
            f"{label(named.netloc)} leads on to {label(found.netloc)}, so nothing was sent. "
            f"If that is your blog, connect with the address {found.scheme}://{label(found.netloc)}."
        )
    return found._replace(scheme="https" if named.scheme == "https" else found.scheme).geturl()
