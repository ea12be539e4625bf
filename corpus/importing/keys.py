"""Addresses and titles reduced to what stays the same, whichever source spells them."""

import re
from contextlib import suppress
from hashlib import blake2b
from urllib.parse import parse_qsl, unquote, urlsplit

from corpus.names import tag_key

_TRACKING = re.compile(
    r"(utm|pk|mtm|mc|ref)_.*|ref|source|src|from|fbclid|gclid|msclkid|igshid|amp|m|r|s|sk|gi"
    r"|share|showwelcomeonshare|triedredirect|ck_subscriber_id"
)
_MOST_INDEXED_BYTES = 2000
_INDEX_PAGE = re.compile(r"/index\.(html?|php)$")
_PLATFORMS = {"medium.com", "dev.to", "substack.com", "blogger.com", "wordpress.com"}
# WordPress turns straight quotes, hyphens and dots into typographic ones when it shows a title.
_TYPOGRAPHY = re.compile(r"[\s'\"`‘’“”„«»′″.…‐‑–—-]+")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚′", "'") | dict.fromkeys("“”„″", '"') | {"…": "...", "×": "x"}
)
_DASHES = re.compile("[–—-]+")


def address_key(url: str) -> str:
    """The address without scheme, www, tracking, fragment, escapes, case or a closing slash."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").removeprefix("www.").rstrip("."), parts.port
    except ValueError:
        return ""
    if not host:
        return ""
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    if port not in (None, 80, 443):
        host = f"{host}:{port}"
    path = _INDEX_PAGE.sub("", tag_key(unquote(parts.path))).rstrip("/")
    pairs = parse_qsl(parts.query, keep_blank_values=True) if parts.query else []
    kept = sorted(f"{name}={value}" for name, value in pairs if not _tracks(name, value, path))
    return host + path + ("?" + "&".join(kept) if kept else "")


def _tracks(name: str, value: str, path: str) -> bool:
    # On a site's front page or script, a letter may choose the post: `/view.php?s=12`.
    chooses = len(name) == 1 and (not path or path.endswith(".php")) and (name, value) != ("m", "1")
    return not chooses and bool(_TRACKING.fullmatch(name.lower()))


def site_key(url: str) -> str:
    """Empty for the front page of a platform, which stands for no blog in particular."""
    key = address_key(url)
    return "" if key in _PLATFORMS else indexable(key)


def indexable(key: str) -> str:
    """The key, or its opening and its digest if PostgreSQL could not index so long a one."""
    if len(content := key.encode(errors="replace")) <= _MOST_INDEXED_BYTES:
        return key
    return f"{key[:100]}…{digest_of(content):014x}"


def title_key(title: str) -> str:
    return _TYPOGRAPHY.sub("", tag_key(title))


def as_typed(text: str) -> str:
    """Without the typography that WordPress adds when it shows a post."""
    return " ".join(_DASHES.sub("-", text.translate(_PLAIN_MARKS)).split())


def digest_of(content: bytes) -> int:
    return int.from_bytes(blake2b(content, digest_size=7).digest())


def indexed(key: str) -> int | None:
    """A key as the number under which the database finds it."""
    return digest_of(key.encode(errors="replace")) if key else None
