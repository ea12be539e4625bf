"""What every experiment is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from suggestions.engine.fit_config import FitConfig
from suggestions.engine.metrics import Outcome
from suggestions.engine.snapshot import Snapshot
from tagger_site.progress import Report

Outcomes: TypeAlias = dict[str, dict[str, list[Outcome]]]  # By split, and then by method.


@dataclass(frozen=True)
class Setup:
    corpus: Snapshot  # With its authors' tags only.
    post_methods: Mapping[str, Any]
    blog_methods: Mapping[str, Any]
    config: FitConfig
    report: Report
    outcomes: Outcomes = field(default_factory=dict)  # Filled as the experiments run.

    def stage(self, start: float, end: float, name: str) -> Report:
        """Reports a step's own progress as this stretch of the whole."""
        return lambda done, _: self.report(start + done * (end - start), name)
