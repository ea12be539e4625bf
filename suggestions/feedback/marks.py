"""What became of each method's suggestion at each rank, as one short string."""

from collections.abc import Iterable

# Stored strings follow this order, so a further method goes last.
METHODS = ("best", "socialtagger", "lsa", "autotag")
RANKS = 15  # The longest list is that of a whole blog.
ACCEPTED, REJECTED, LEFT = "a", "r", "l"
WIDTH = len(METHODS) * RANKS


def pack(marks: Iterable[tuple[str, int, str]]) -> str:
    """From (method, rank, letter)."""
    letters = [" "] * WIDTH
    for method, rank, letter in marks:
        letters[METHODS.index(method) * RANKS + rank - 1] = letter
    return "".join(letters).rstrip()
