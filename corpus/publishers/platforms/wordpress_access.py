"""Signing in to WordPress with an application password."""

import re
from base64 import b64encode

from corpus.importers.json_stream import row
from corpus.names import clean_name
from corpus.publishers.contract import Account
from corpus.publishers.platforms.sign_in import first_answer, pasted, trusted
from corpus.web.addresses import shown_address, with_query
from corpus.web.clues import clues_in_page
from corpus.web.failures import NotThereError
from corpus.web.http import Client, Response
from corpus.web.wordpress_api import UNREADABLE, WORDPRESS_COM, Api, Row
from tagger_site.errors import UserError

FILTERED = (
    "WordPress would strip embeds, scripts and other HTML from each post that this account saves, "
    "since it lacks the unfiltered_html capability. Connect as an Administrator or Editor "
    "(on a network, a Super Admin), or use the WP-CLI script."
)

_ADMIN_PAGES = r"(?<!/)/(?:wp-admin|wp-json|wp-login\.php|xmlrpc\.php)(?:/.*)?$"
_WHERE = "Make one in WordPress under Users → Profile → Application Passwords."
_SWITCHED_OFF = (
    "This WordPress does not offer application passwords. They need https and version 5.6, and "
    "a security plugin may have switched them off. The WP-CLI script works without one."
)
_UNKNOWN_USER = (
    "WordPress knows no such user. Give the name or e-mail address that you log in with."
)
_REFUSALS = {
    "incorrect_password": f"WordPress did not accept the application password. {_WHERE}",
    "invalid_username": _UNKNOWN_USER,
    "invalid_email": _UNKNOWN_USER,
    "application_passwords_disabled": _SWITCHED_OFF,
    "application_passwords_disabled_for_user": "This user may not use application passwords.",
    # Many versions answer a wrong password just as they answer none.
    "rest_not_logged_in": (
        "WordPress did not sign you in. Check the user name and the application password. If both "
        "are right, the web server keeps the Authorization header from WordPress: Tools → Site "
        "Health there says so, and saving Settings → Permalinks or asking the host mends it."
    ),
}


class SignedApi(Api):
    def __init__(self, client: Client, account: Account) -> None:
        super().__init__(client, account.api)
        token = b64encode(f"{account.user}:{account.secret}".encode()).decode()
        self._headers = {"Authorization": f"Basic {token}"}

    def send(self, method: str, route: str, query: dict[str, object], data: object) -> Response:
        return self._send(method, self.url(f"wp/v2/{route}", query), data)

    def capabilities(self) -> set[str]:
        query: dict[str, object] = {"context": "edit", "_fields": "capabilities"}
        user = row(self._get(self.url("wp/v2/users/me", query)).json())
        if not user:
            raise NotThereError(UNREADABLE)
        return {name for name, held in row(user.get("capabilities")).items() if held}

    def _get(self, url: str) -> Response:
        response = self._send("GET", url, None)
        if response.status >= 300:
            raise response.error()
        return response

    def _send(self, method: str, url: str, data: object) -> Response:
        response = self._client.send(method, url, self._headers, data)
        if message := _REFUSALS.get(str(refusal(response).get("code"))):
            raise UserError(message)
        if response.status == 401:
            raise UserError(_REFUSALS["rest_not_logged_in"])
        return response


def refusal(response: Response) -> Row:
    """The error as WordPress itself gives it. One from a firewall or proxy is empty."""
    error = row(response.json()) if response.status >= 400 else {}
    return error if "code" in error else {}


def saves_unfiltered(post: Row) -> bool:
    # A user's list of capabilities overlooks networks and DISALLOW_UNFILTERED_HTML. This does not.
    return any(name.endswith("action-unfiltered-html") for name in row(post.get("_links")))


def connect(client: Client, address: str, user: str, secret: str) -> Account:
    user, secret = clean_name(user), pasted(secret)
    if not user:
        raise UserError("Give the name or e-mail address that you log in to WordPress with.")
    if not re.fullmatch(r"[A-Za-z0-9]{24}", secret):
        raise UserError(
            "That is not an application password, which has six groups of four letters and "
            f"digits. The password that you log in with will not do. {_WHERE}"
        )
    account = Account(_api_root(client, address), "", user, secret)
    api = SignedApi(client, account)
    capabilities = api.capabilities()
    if "edit_posts" not in capabilities:
        raise UserError("This user may not edit posts. Connect as an Administrator or Editor.")
    query = {"context": "edit", "status": "any", "per_page": 1, "_fields": "id,_links"}
    posts = api.listing("posts", query).rows
    safe = saves_unfiltered(posts[0]) if posts else "unfiltered_html" in capabilities
    return Account(account.api, api.site()[1], user, secret, "" if safe else FILTERED)


def _api_root(client: Client, typed: str) -> str:
    address, page = first_answer(client, typed, _ADMIN_PAGES)
    roots = [*clues_in_page(page).apis[:3], with_query(page.url, {"rest_route": "/"})]
    if roots[0].startswith(WORDPRESS_COM):
        raise UserError("This WordPress.com site has no application passwords for its API.")
    closed = ""
    for root in dict.fromkeys(trusted(address, one) for one in roots if WORDPRESS_COM not in one):
        try:
            response = client.get(Api(client, root).url("", {"_fields": "home,authentication"}))
        except NotThereError as error:
            if error.status in (401, 403):  # Security plugins close the API to the public only.
                closed = closed or root
            continue
        if "home" in (about := row(response.json())):
            trusted(address, response.url)
            if "application-passwords" not in row(about.get("authentication")):
                raise UserError(_SWITCHED_OFF)
            return root
    if closed and page.status < 300:
        return closed
    if page.status >= 300:
        raise page.error()
    raise UserError(f"Found no WordPress API at {shown_address(address)}.")
