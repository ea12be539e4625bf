"""Storing thousands of new objects while someone waits."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.expressions import DatabaseDefault

from tagger_site.database import insert_rows

_Model = TypeVar("_Model", bound=models.Model)


def insert_objects(objects: Iterable[_Model]) -> list[_Model]:
    """Like `bulk_create`, which spends most of its time compiling each value, but the objects
    do not learn their keys."""
    if found := list(objects):
        fields = [one for one in found[0]._meta.fields if not one.primary_key]
        rows = ([db_value(field, field.pre_save(one, True)) for field in fields] for one in found)
        insert_rows(type(found[0]), [field.attname for field in fields], rows)
    return found


def db_value(field: "models.Field[Any, Any]", value: Any) -> Any:
    if type(value) is DatabaseDefault:
        value = field.db_default
    if value is None or type(value) in (str, int, bool):
        return value
    return field.get_db_prep_save(value, connections[DEFAULT_DB_ALIAS])
