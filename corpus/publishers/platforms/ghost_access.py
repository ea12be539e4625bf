"""Signing in to Ghost's Admin API with an integration's key."""

import re
import time
from collections.abc import Iterator
from itertools import count

from corpus.importers.json_stream import Row, listed, row, string
from corpus.importers.values import web_address
from corpus.publishers.contract import Account, ChangedError, PostError
from corpus.publishers.platforms.remote import PER_REQUEST
from corpus.publishers.platforms.sign_in import first_answer, pasted, trusted
from corpus.web.addresses import origin, shown_address, with_query
from corpus.web.http import Client, Response
from tagger_site.errors import UserError

_ADMIN = "ghost/api/admin/"
_ADMIN_PAGES = r"(?:(?<!/)/ghost(?:/.*)?|/*)$"
_WHERE = "Copy the Admin API key of a custom integration, under Settings → Integrations in Ghost."
_UNREADABLE = "Ghost sent an answer that could not be read."
_TOKEN_SECONDS = 300  # The most that Ghost allows. Half lies in the past, as clocks differ.


class AdminApi:
    def __init__(self, client: Client, account: Account) -> None:
        self._client, self._account = client, account

    def get(self, resource: str, query: dict[str, object]) -> Row:
        response = self._send("GET", resource, query, None)
        if response.status >= 300:
            raise response.error()
        if not (answer := row(response.json())):
            raise UserError(_UNREADABLE)
        return answer

    def pages(self, resource: str, query: dict[str, object]) -> Iterator[tuple[list[Row], object]]:
        """Each page, with the number of items on all pages."""
        for number in count(1):
            answer = self.get(resource, query | {"limit": PER_REQUEST, "page": number})
            paging = row(row(answer.get("meta")).get("pagination"))
            if paging.get("page") != number:
                raise UserError(_UNREADABLE)
            yield (items := _items(answer, resource)), paging.get("total")
            if not items or not paging.get("next"):
                return

    def save(self, resource: str, id: str, fields: Row, query: dict[str, object]) -> Row:
        """Change an item or, without an id, create one."""
        method, path = ("PUT", f"{resource}/{id}") if id else ("POST", resource)
        response = self._send(method, path, query, {resource: [fields]})
        if _error(response) and response.status == 409:
            raise ChangedError("The post was edited in the meantime.")
        if _error(response) and response.status in (400, 403, 404, 422):
            raise PostError(f"Ghost did not allow this change (HTTP {response.status}).")
        if response.status >= 300:
            raise response.error()
        if not (items := _items(row(response.json()), resource)):
            raise UserError(_UNREADABLE)
        return items[0]

    def _send(self, method: str, path: str, query: dict[str, object], data: object) -> Response:
        import jwt

        id, _, secret = self._account.secret.partition(":")
        issued = int(time.time()) - _TOKEN_SECONDS // 2
        claims = {"iat": issued, "exp": issued + _TOKEN_SECONDS, "aud": "/admin/"}
        token = jwt.encode(claims, bytes.fromhex(secret), "HS256", {"kid": id})
        headers = {"Authorization": f"Ghost {token}", "Accept-Version": "v5.0"}
        url = with_query(f"{self._account.api}{path}/", query)
        response = self._client.send(method, url, headers, data)
        if problem := _sign_in_problem(response):
            raise UserError(problem)
        return response


def _sign_in_problem(response: Response) -> str:
    error = _error(response)
    said = f"{error.get('message')} {error.get('context')}"
    if error.get("type") == "HostLimitError":
        return "This Ghost site's plan does not include custom integrations."
    if error.get("code") == "INVALID_JWT" and re.search("expired|maxAge", said):
        return "This computer's clock and Ghost's differ by minutes, so Ghost refuses the key."
    if error and response.status == 401:
        return f"Ghost did not accept the key, which may have been regenerated. {_WHERE}"
    if response.status == 403 and "Authorization failed" in said:
        return "The web server keeps the Authorization header from Ghost. Ask its host to pass it."
    return ""


def _error(response: Response) -> Row:
    """The error as Ghost itself gives it. One from a firewall or proxy is empty."""
    errors = listed(row(response.json()).get("errors")) if response.status >= 400 else []
    return row(errors[0]) if errors else {}


def _items(answer: Row, resource: str) -> list[Row]:
    items = answer.get(resource)
    if not isinstance(items, list) or not all(string(row(one).get("id")) for one in items):
        raise UserError(_UNREADABLE)
    return items


def connect(client: Client, address: str, user: str, secret: str) -> Account:
    """Ghost needs no `user`."""
    key = pasted(secret).lower()
    if re.fullmatch(r"[0-9a-f]{26}", key):
        raise UserError(f"That is a Content API key, which cannot write. {_WHERE}")
    if not re.fullmatch(r"[0-9a-f]{24}:[0-9a-f]{64}", key):
        raise UserError(
            f"That is not a whole Admin API key, which has 89 characters, with a colon. {_WHERE}"
        )
    api, site = _located(client, address)
    account = Account(api, site, "", key)
    next(AdminApi(client, account).pages("tags", {"fields": "id"}))
    return account


def _located(client: Client, typed: str) -> tuple[str, str]:
    """The addresses of the API and of the site."""
    address, page = first_answer(client, typed, _ADMIN_PAGES)
    # The address may be a post's, and the site may be in a folder.
    top = origin(address) + address.split("/")[3]
    for root in dict.fromkeys([address, f"{top.rstrip('/')}/", origin(address)]):
        response = client.send("GET", f"{root}{_ADMIN}site/", {})
        site = row(row(response.json()).get("site"))
        if (url := web_address(string(site.get("url")))) and response.url.endswith("/site/"):
            return trusted(address, response.url.removesuffix("site/")), url
    if page.status >= 300:
        raise page.error()
    raise UserError(
        f"Found no Admin API of Ghost 5 or later at {shown_address(address)}. "
        "Give the API URL that Ghost shows beside the key."
    )
