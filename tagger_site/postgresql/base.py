"""Django's PostgreSQL backend, made to take the text that SQLite takes. A NUL character can come
in any form, address or feed, and PostgreSQL refuses it, so it becomes U+FFFD on the way in."""

import re
from typing import Any

from django.core import checks
from django.db.backends.base.validation import BaseDatabaseValidation
from django.db.backends.postgresql import base
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb, JsonbDumper
from psycopg.types.string import StrDumperUnknown

# An escaped backslash, a surrogate pair, or what jsonb refuses: NUL and half a pair.
_ESCAPES = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)")


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\ufffd"))


class _JsonDumper(JsonbDumper):
    def dump(self, obj: Any) -> Buffer | None:
        text = bytes(super().dump(obj) or b"")
        return _ESCAPES.sub(lambda found: rb"\ufffd" if found[1] else found[0], text)


class _Validation(BaseDatabaseValidation):
    def check(self, **_: Any) -> list[Any]:
        """`migrate` runs it."""
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT current_setting('server_encoding') = 'UTF8' AND 'É' ~* 'é'")
            if cursor.fetchone()[0]:
                return []
        hint = "Make it with: createdb --template template0 --encoding UTF8 --locale C.UTF-8 NAME"
        cause = "The database's encoding or locale knows only some letters, so searches would fail."
        return [checks.Error(cause, hint, id="tagwright.E001")]


class DatabaseWrapper(base.DatabaseWrapper):
    validation_class = _Validation

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, _TextDumper)
        connection.adapters.register_dumper(Jsonb, _JsonDumper)
        return connection
