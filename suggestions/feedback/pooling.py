"""The methods' top suggestions as one list that tells nothing of their source."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from suggestions.engine.snapshot import Suggestion


class Pool(NamedTuple):
    names: list[str]  # In the order to show.
    lists: dict[str, list[Suggestion]]  # Each method's part, in the pool's spelling.


def pooled(
    lists: Mapping[str, Sequence[Suggestion]], seed: str, twin_key: Callable[[str], str]
) -> Pool:
    """Twins such as "tag" and "tags" appear once, and every method that gave one has the credit.
    Order and spelling follow a keyed hash, which a reload repeats and no blogger can foresee."""

    def lot(text: str) -> bytes:
        return salted_hmac("tagwright.pool", f"{seed} {text}").digest()

    offered = [one for suggestions in lists.values() for one in suggestions]
    spellings: dict[str, str] = {}
    for one in sorted(offered, key=lambda one: (not one.own, lot(one.name))):
        spellings.setdefault(twin_key(one.name), one.name)
    return Pool(
        [spellings[key] for key in sorted(spellings, key=lot)],
        {
            method: [replace(one, name=spellings[twin_key(one.name)]) for one in suggestions]
            for method, suggestions in lists.items()
        },
    )
