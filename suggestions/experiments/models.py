from functools import cached_property

from django.db import models

from suggestions.engine.trials.findings import Findings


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
        from pydantic import TypeAdapter  # Every command loads this module.

        return TypeAdapter(Findings).validate_python(self.results)
