from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from corpus.models import Blog
from suggestions.feedback.models import Outcome, Study
from suggestions.feedback.studies import find_blog
from tagger_site.errors import UserError

_MOST_BLOGS = 1000


class SelectionForm(forms.Form):
    """Which outcomes the dashboard reads. A value that is not on offer is left out."""

    days = forms.TypedChoiceField(
        label="Period",
        choices=[("", "All time"), *((days, f"Last {days} days") for days in (7, 30, 365))],
        coerce=int,
        required=False,
    )
    study = forms.ModelChoiceField(
        Study.objects.order_by("-pk"), empty_label="All studies", required=False
    )
    singly = forms.BooleanField(label="Leave out one-key reviews", required=False)

    def narrow(self, outcomes: QuerySet[Outcome], *, blind: bool) -> QuerySet[Outcome]:
        self.full_clean()
        if days := self.cleaned_data.get("days"):
            outcomes = outcomes.filter(day__gt=timezone.now().toordinal() - days)
        if blind and (study := self.cleaned_data.get("study")):
            outcomes = outcomes.filter(study=study)
        return outcomes.filter(one_key=False) if self.cleaned_data.get("singly") else outcomes


class StudyForm(forms.Form):
    depth = forms.TypedChoiceField(
        label="Suggestions from each method",
        choices=[(depth, depth) for depth in range(1, 6)],
        coerce=int,
        initial=3,
    )
    blogs = forms.CharField(
        label="Only these blogs (optional)",
        help_text="One on each line, by name or by the number in its address. "
        "Leave it empty for every blog.",
        widget=forms.Textarea({"rows": 3}),
        required=False,
    )

    def __init__(self, researcher: User, *args: Any) -> None:
        super().__init__(*args)
        self._researcher = researcher

    def clean_blogs(self) -> list[Blog]:
        lines = [line.strip() for line in self.cleaned_data["blogs"].splitlines() if line.strip()]
        if len(lines) > _MOST_BLOGS:
            raise forms.ValidationError(f"List at most {_MOST_BLOGS:,} blogs.")
        try:
            return [find_blog(line, self._researcher) for line in lines]
        except UserError as error:
            raise forms.ValidationError(str(error)) from error
