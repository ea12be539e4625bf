"""What the API takes and gives, with its limits."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from corpus.importers import PostRecord
from corpus.importers.dates import parse_date
from corpus.importers.pasted import MAX_CHARACTERS, MAX_TITLE_CHARACTERS
from corpus.importers.values import storable, tag_names
from corpus.names import MAX_TAG_LENGTH
from suggestions.engine.methods import DEFAULT_METHOD, POST_METHODS
from suggestions.review.listing import TABS

MAX_POSTS, MAX_DECISIONS, MAX_TAGS, MAX_PAGE = 100, 1_000, 100, 200

Name = Annotated[str, Field(max_length=MAX_TAG_LENGTH)]
Id = Annotated[str, Field(max_length=2_000, description="A post's id, as the queue gives it.")]


class Input(BaseModel):
    # A misspelt key would otherwise give a wrong answer in silence.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Text(Input):
    id: Id = ""
    title: str = Field("", max_length=MAX_TITLE_CHARACTERS)
    text: str = Field(max_length=MAX_CHARACTERS, description="Plain text.")
    tags: list[Name] = Field([], max_length=MAX_TAGS, description="Evidence; never repeated.")
    categories: list[Name] = Field([], max_length=MAX_TAGS)
    date: str | None = Field(None, max_length=100, examples=["2024-03-01"])

    def record(self) -> PostRecord:
        return PostRecord(
            storable(self.title),
            storable(self.text),
            id=storable(self.id),
            date=parse_date(self.date) if self.date else None,
            tags=tag_names(self.tags),
            categories=tag_names(self.categories),
        )


class Texts(Input):
    posts: list[Text] = Field(max_length=MAX_POSTS)


class Scoring(BaseModel):
    method: Literal[*POST_METHODS] = DEFAULT_METHOD  # type: ignore[valid-type]
    top: int | None = Field(None, ge=1, le=MAX_TAGS, description="The best, however unlikely.")


class Selection(BaseModel):
    tab: Literal[*TABS] = "waiting"  # type: ignore[valid-type]
    q: Name = Field("", description="Part of a title or of a tag.")
    tag: Name = ""
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(30, ge=1, le=MAX_PAGE)


class Verdict(Input):
    id: Id
    tag: Name
    decision: Literal["accept", "reject"]


class Verdicts(Input):
    decisions: list[Verdict] = Field([], max_length=MAX_DECISIONS)
    reviewed: list[Id] = Field([], max_length=MAX_DECISIONS, description="Posts to mark as done.")


class Problem(BaseModel):
    detail: str


class Blog(BaseModel):
    id: int
    name: str
    title: str
    url: str
    private: bool
    posts: int
    waiting: int


class Suggestion(BaseModel):
    name: str
    score: float = Field(description="A probability for the method `best`.")
    new: bool = Field(description="The blog has not used this tag.")
    reason: str


class Answer(BaseModel):
    id: str
    tags: list[Suggestion]
    note: str = Field("", description="Why there are no tags.")


class Queued(BaseModel):
    id: str
    title: str
    url: str
    path: str
    date: str | None
    draft: bool
    restricted: bool
    tags: list[str] = Field(description="As they now stand.")
    accepted: list[str]
    removed: list[str]
    suggested: list[str] = Field(description="As stored by the last background run.")


class Queue(BaseModel):
    count: int
    posts: list[Queued]


class Recorded(BaseModel):
    recorded: int
    unchanged: int
