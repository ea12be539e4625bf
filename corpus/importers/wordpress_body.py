"""What WordPress and its plugins add to a post's HTML."""

import html
import re
from collections.abc import Mapping

from corpus.importers.html_text import html_to_text
from corpus.importers.values import one_line, unescape

_SHORTCODE = re.compile(r"\[(/?)([A-Za-z][\w-]{0,60}+)([\s=][^\[\]]{0,5000}+)?/?\]")
_CLOSING = re.compile(r"\[/([\w-]+)\]")
_SOURCE_CODE = re.compile(r"(\[(code|sourcecode)\b[^\[\]]*\])((?:(?!\[/?\2).)*+)(?=\[/\2\])", re.S)
_COMMON_SHORTCODES = frozenset(
    {"gallery", "audio", "video", "playlist", "embed", "youtube", "vimeo", "tweet", "gist"}
    | {"wpvideo", "soundcloud", "slideshow", "archives", "toc", "ad", "adsense", "divider"}
)
_TITLE_MARKUP = re.compile(r"<(em|strong|[biu]|span|code|su[bp]|del)\b[^<>]*>([^<]*)</\1>", re.I)
_PAYWALL = re.compile(
    r"<!--\s*wp:(?:premium-content/|jetpack/paywall|pmpro/membership|memberpress/protected)"
    r"|\[(?:restrict|members?[_-]only|member|membership|members_access|members_logged_in|private"
    r"|mepr-(?:active|show|hide)|s2If|wcm_restrict|swpm_protected|wpmem_logged_in"
    r"|um_loggedin|is_paid|paywall)[\s\]]",
    re.I,
)
_ACCESS_META = (
    *("_jetpack_newsletter_access", "_members_access_role", "_wpmem_block", "_is_paid"),
    *("rcp_access_level", "rcp_subscription_level", "s2member_ccaps_req", "patreon-level"),
)


def body_text(body: str) -> str:
    # These shortcodes hold unescaped code, in which `<` starts no tag.
    body = _SOURCE_CODE.sub(lambda match: match[1] + html.escape(unescape(match[3])), body)
    known = _COMMON_SHORTCODES.union(_CLOSING.findall(body))

    def without_shortcode(match: re.Match[str]) -> str:
        name, attributes = match[2], match[3] or ""
        # Brackets are also prose and code: [sic], rows[first_row].
        subscript = body[max(match.start() - 1, 0) : match.start()].isalnum()
        plugin = name.islower() and ("_" in name or "-" in name) and not subscript
        return " " if name in known or "=" in attributes or plugin else match[0]

    return html_to_text(_SHORTCODE.sub(without_shortcode, body))


def title_text(title: str) -> str:
    # Only paired tags go: a title may well be about `<div>`.
    for _ in range(3):
        title = _TITLE_MARKUP.sub(r"\2", title)
    return one_line(unescape(title))


def is_members_only(body: str, meta: Mapping[str, str]) -> bool:
    open_to_all = ("", "0", "everybody", "a:0:{}")
    return bool(_PAYWALL.search(body)) or any(
        meta.get(key, "") not in open_to_all for key in _ACCESS_META
    )
