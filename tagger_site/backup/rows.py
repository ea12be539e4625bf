"""A table's rows as JSON that means the same on either database."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from cryptography.fernet import InvalidToken, MultiFernet
from django.db import DEFAULT_DB_ALIAS, connections, models

from tagger_site.database import insert_rows

Table: TypeAlias = type[models.Model]
_Field: TypeAlias = "models.Field[Any, Any]"
_Conversions: TypeAlias = list[tuple[int, Callable[[Any], Any]]]

_PLAIN = (models.CharField, models.TextField, models.IntegerField, models.FloatField)
_SEALED = "sealed_"  # Begins the name of a binary field that the site's secret key has sealed.


def columns(table: Table) -> list[str]:
    return sorted(map(str, _fields(table)))


def dump(table: Table, keys: MultiFernet) -> Iterator[str]:
    """A line for each row, with its values in the order of `columns`."""
    fields = [_fields(table)[column] for column in columns(table)]
    conversions: _Conversions = [
        (place, partial(_dump_bytes, field, keys))
        for place, field in enumerate(fields)
        if isinstance(field, models.BinaryField)
    ]
    encode = json.JSONEncoder(separators=(",", ":"), default=str).encode
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for row in rows.iterator(chunk_size=500):
        yield encode(_converted(list(row), conversions))


def load(table: Table, batch: list[list[Any]], keys: MultiFernet) -> None:
    names = columns(table)
    conversions: _Conversions = [
        (place, loader)
        for place, column in enumerate(names)
        if (loader := _loader(_fields(table)[column], keys))
    ]
    insert_rows(table, names, [_converted(row, conversions) for row in batch])


def _fields(table: Table) -> dict[str | None, _Field]:
    return {field.column: field for field in table._meta.local_concrete_fields}


def _converted(row: list[Any], conversions: _Conversions) -> list[Any]:
    for place, convert in conversions:
        if row[place] is not None:
            row[place] = convert(row[place])
    return row


def _loader(field: _Field, keys: MultiFernet) -> Callable[[Any], Any] | None:
    if isinstance(field, models.ForeignKey):
        return _loader(field.target_field, keys)
    if isinstance(field, (*_PLAIN, models.BooleanField)):
        return None
    if isinstance(field, models.BinaryField):
        return lambda text: _resealed(field, keys, b64decode(text))
    connection = connections[DEFAULT_DB_ALIAS]  # Not the proxy, which is slow for each value.
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)


def _dump_bytes(field: _Field, keys: MultiFernet, value: bytes) -> str:
    return b64encode(_resealed(field, keys, bytes(value))).decode()


def _resealed(field: _Field, keys: MultiFernet, value: bytes) -> bytes:
    if field.name.startswith(_SEALED):
        with suppress(InvalidToken):  # Its key was lost earlier. Its owner is told when it is used.
            return keys.rotate(value)
    return value
