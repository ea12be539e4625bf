"""Editing one part's parameters, and showing those in force."""

from typing import Any

from django import forms

from suggestions import parameters
from suggestions.admin.wording import differences, explained, part_title
from suggestions.engine.methods.socialtagger import LSA, SocialTagger
from suggestions.models import Parameters
from suggestions.parameters import DEFAULTS, LARGEST, Values, values_of
from tagger_site.errors import UserError


class PartForm(forms.Form):
    def __init__(self, part: str, data: Any) -> None:
        self.part, self.in_force = part, parameters.in_force()
        super().__init__(data, initial=values_of(self.in_force.parts[part]))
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
        if self.errors:
            return self.cleaned_data
        try:
            parts = self.in_force.parts | {
                self.part: parameters.checked(self.part, self.cleaned_data)
            }
        except UserError as error:
            raise forms.ValidationError(str(error)) from None
        concerned = parts if self.part == "fit" else [self.part]
        for part in concerned:
            if cause := _beyond_the_fit(part, parts):
                self.add_error(None, cause)
        return self.cleaned_data


def _beyond_the_fit(part: str, parts: dict[str, Any]) -> str:
    """Directions that were never fitted would silently count for nothing."""
    method, fit = parts[part], parts["fit"]
    if not isinstance(method, SocialTagger | LSA):
        return ""
    limits = ["text_rank"] if isinstance(method, LSA) else ["directions", "text_rank", "tag_rank"]
    lowest = min(limits, key=lambda name: getattr(fit, name))
    if method.directions <= getattr(fit, lowest):
        return ""
    return (
        f"{part_title(part)} cannot have E = {method.directions} when the fit has "
        f"{explained('fit', lowest)[0].lower()} = {getattr(fit, lowest)}. Lower E, or raise that."
    )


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
