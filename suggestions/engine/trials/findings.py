"""What the experiments find, as plain data that can be stored, printed or drawn."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tagger_site.charts import Chart, Point

ENOUGH_BLOGS = 10  # With fewer, a bootstrap over blogs gives intervals that are too narrow.
SCORE_FORMAT = ".3f"
SYMBOLS = {"directions": "E", "neighbours": "K", "sharpness": "power"}


class Unsupported(Exception):
    """The corpus cannot support an experiment. The message says why."""


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Point | None]
    published: bool = False  # Quoted from a paper, and so measured on other data.


@dataclass(frozen=True)
class Proposal:
    """A sweep's best setting. Both settings are whole, so nothing else decides what is adopted."""

    part: str  # As `suggestions.fitting.parameters` names it.
    varied: str
    best: dict[str, float]
    base: dict[str, float]  # What was in force.
    gain: Point
    blogs: int  # That were scored.

    @property
    def key(self) -> str:
        return f"{self.part}.{self.varied}"

    @property
    def clear(self) -> bool:
        return (self.gain.low or 0) > 0 and not 1 < self.blogs < ENOUGH_BLOGS


class Figure(NamedTuple):
    chart: Chart
    caption: str = ""
    proposal: Proposal | None = None


@dataclass(frozen=True)
class Section:
    title: str
    notes: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    unsupported: str = ""


@dataclass(frozen=True)
class Findings:
    notes: list[str]
    sections: list[Section]
    fit: dict[str, float]  # The settings that every model was fitted with.

    def proposals(self) -> list[Proposal]:
        return [one.proposal for part in self.sections for one in part.figures if one.proposal]


def setting_text(values: dict[str, float]) -> str:
    """In one order, since a database may store JSON's keys in another."""
    named = {SYMBOLS.get(name, name): value for name, value in values.items()}
    return ", ".join(f"{name}={value:g}" for name, value in sorted(named.items()))


def gain_text(gain: Point) -> str:
    return gain.text(f"+{SCORE_FORMAT}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
