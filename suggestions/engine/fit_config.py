"""The settings of a fit. They stand apart because the fitting code is slow to import."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FitConfig:
    text_rank: int = 300
    tag_rank: int = 300
    directions: int = 200  # The largest E that a query may ask for.
    ridge: float = 1.0

    def __post_init__(self) -> None:
        if min(self.text_rank, self.tag_rank, self.directions) < 2 or self.ridge < 0:
            raise ValueError("ranks must be at least 2, and the ridge at least 0")


DEFAULT_FIT = FitConfig()
