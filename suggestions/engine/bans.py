"""Tags that are never to be suggested."""

from collections.abc import Callable, Collection

from corpus.names import tag_key


class Bans:
    """A ban covers a name's twins too, but not those that the blog uses: whoever bans a stray
    `js` still wants their `JavaScript`."""

    def __init__(self, names: Collection[str], twin_key: Callable[[str], str]) -> None:
        self._twin_key = twin_key
        self._keys, self._twins = set(map(tag_key, names)), set(map(twin_key, names))

    def cover(self, name: str, is_own: Callable[[str], bool]) -> bool:
        if not self._twins or self._twin_key(name) not in self._twins:
            return False
        return tag_key(name) in self._keys or not is_own(name)
