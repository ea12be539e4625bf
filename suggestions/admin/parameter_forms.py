"""Editing one part's parameters, and showing those in force."""

from typing import Any

from django import forms

from suggestions.fitting import parameters
from suggestions.fitting.parameter_wording import differences, explained, part_title
from suggestions.fitting.parameters import DEFAULTS, LARGEST, Values, values_of
from suggestions.models import Parameters
from tagger_site.errors import UserError


class PartForm(forms.Form):
    def __init__(self, part: str, data: Any) -> None:
        self.part = part
        super().__init__(data, initial=values_of(parameters.in_force().parts[part]))
        default = DEFAULTS[part]
        for name, value in values_of(default).items():
            label, meaning = explained(part, name)
            whole = default.__dataclass_fields__[name].type is int
            self.fields[name] = (forms.IntegerField if whole else forms.FloatField)(
                label=label,
                help_text=f"{meaning} Default: {value:g}.",
                min_value=0,
                max_value=LARGEST,
            )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                parameters.checked({self.part: self.cleaned_data})
            except UserError as error:
                self.add_error(None, str(error))
        return self.cleaned_data


def defaults_of(part: str) -> Values:
    return values_of(DEFAULTS[part])


def overview() -> list[tuple[str, str, list[tuple[str, float, float]]]]:
    """(part, title, [(label, value, default)]) of each part that has parameters."""
    return [
        (
            part,
            part_title(part),
            [
                (explained(part, name)[0], values[name], one)
                for name, one in defaults_of(part).items()
            ],
        )
        for part, values in parameters.in_force().values().items()
        if values
    ]


def described(row: Parameters, earlier: Values | None) -> str:
    changes = differences(row.part, defaults_of(row.part) | (earlier or {}), row.values)
    return "; ".join(f"{label}: {old} → {new}" for label, old, new in changes)
