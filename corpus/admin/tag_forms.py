from django import forms

from corpus.names import MAX_TAG_LENGTH, tag_key
from tagger_site.admin_parts import MOST_CHOSEN


class MergeForm(forms.Form):
    name = forms.CharField(
        label="Merge into", help_text="One of these tags, another tag, or a new name."
    )


class NamesForm(forms.Form):
    names = forms.CharField(
        widget=forms.Textarea, help_text="One to a line. No blog needs to use them yet."
    )

    def clean_names(self) -> list[str]:
        lines = self.cleaned_data["names"].splitlines()
        keys = [key for key in dict.fromkeys(map(tag_key, lines)) if key]
        if not 0 < len(keys) <= MOST_CHOSEN:
            raise forms.ValidationError(f"Give from 1 to {MOST_CHOSEN} names.")
        if max(map(len, keys)) > MAX_TAG_LENGTH:
            raise forms.ValidationError(f"A name may have at most {MAX_TAG_LENGTH} characters.")
        return keys
