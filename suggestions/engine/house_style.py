"""How a blog would write a tag that it has not used yet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_ENOUGH_TAGS = 5  # To tell a habit of capitals from the chance that the first tags are names.


@dataclass(frozen=True)
class HouseStyle:
    lower: bool
    capitalised: bool
    hyphens: bool

    @classmethod
    def of(cls, names: Sequence[str]) -> "HouseStyle":
        """From the blog's tags."""
        enough = len(names) >= _ENOUGH_TAGS
        return cls(
            lower=sum(name == name.lower() for name in names) > 0.9 * len(names),
            capitalised=enough and sum(name[0].isupper() for name in names) > 0.8 * len(names),
            hyphens=sum("-" in name for name in names) > sum(" " in name for name in names),
        )

    def phrase(self, words: str, capitals: bool) -> str:
        """Words of the text, which has them always with `capitals` or not."""
        name = self.cased(words if capitals else words.lower())
        return re.sub(r" +", "-", name) if self.hyphens else name

    def cased(self, name: str) -> str:
        """Another blog's tag changes only in case, so that it stays the same tag."""
        cased = name.lower() if self.lower else name
        if self.capitalised and name.islower():
            cased = " ".join(word[:1].upper() + word[1:] for word in name.split(" "))
        return cased if cased.casefold() == name.casefold() else name  # Not so for a Turkish ı.
