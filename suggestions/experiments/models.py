from functools import cached_property

from django.db import models
from pydantic import TypeAdapter

from suggestions.engine.trials.findings import Findings

FINDINGS = TypeAdapter(Findings)


class Run(models.Model):
    """One run of the experiments. Its results hold no name of a blog, post or tag."""

    readers_file = models.TextField(blank=True, help_text="Empty for the corpus's reader tags.")
    readers = models.JSONField(default=dict, help_text="That file's tags, until the run ends.")
    results = models.JSONField(null=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @cached_property
    def findings(self) -> Findings:
        return FINDINGS.validate_python(self.results)
