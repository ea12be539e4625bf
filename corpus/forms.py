import json
from typing import Any

from django import forms

from corpus.services import MAX_TITLE_LENGTH
from corpus.web.forms import AddressField

MAX_LISTING_BYTES = 20 * 2**20


class ImportForm(forms.Form):
    address = AddressField(required=False)
    file = forms.FileField(required=False)
    # A folder arrives as one file, with a list of the [path, size] that it is made of. As
    # thousands of separate files it would exceed the server's limit on open files.
    parts = forms.FileField(required=False)
    name = forms.CharField(required=False, max_length=MAX_TITLE_LENGTH)
    private = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        file, listing = self.cleaned_data.get("file"), self.cleaned_data.get("parts")
        if bool(file) == bool(self.cleaned_data.get("address")):
            raise forms.ValidationError("Type an address, or else choose a file or a folder.")
        if file and listing:
            try:
                listed = json.loads(listing.read(MAX_LISTING_BYTES))
                parts = [(path.encode().decode(), int(size)) for path, size in listed]
            except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
                parts = []
            whole = sum(size for _, size in parts) == file.size
            if not whole or not all(0 < len(path) < 4096 and size >= 0 for path, size in parts):
                raise forms.ValidationError("The folder did not arrive whole. Please try again.")
            self.cleaned_data["parts"] = parts
        return self.cleaned_data
