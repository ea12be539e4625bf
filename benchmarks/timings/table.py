"""Times as a Markdown table."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import median

_FEWEST_FOR_PERCENTILES = 10


def table(columns: Mapping[str, Mapping[str, Sequence[float]]]) -> str:
    """Each column has milliseconds by row. Pages come first, then the API, then the commands."""
    names = dict.fromkeys(name for times in columns.values() for name in times)
    rows = [
        [name, *(_cell(times.get(name, ())) for times in columns.values())]
        for name in sorted(names, key=lambda name: (name.startswith("`"), name.startswith("API")))
    ]
    lines = [["", *columns], ["---", *["---:"] * len(columns)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cell(times: Sequence[float]) -> str:
    if len(times) >= _FEWEST_FOR_PERCENTILES:
        # By nearest rank, so of fewer than twenty it is the slowest, which is often the first.
        slow = sorted(times)[ceil(0.95 * len(times)) - 1]
        return f"{median(times):,.0f}, {slow:,.0f} ms"
    if not times:
        return ""
    seconds = median(times) / 1000
    return f"{seconds:.{2 if seconds < 1 else 1}f} s"
