"""Forms that edit stored values, and notice what a colleague saved while the page was open."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html_join
from django.utils.text import Truncator

# One hidden input for each field, holding "name:digest". static/drafts.js knows it too.
AS_SHOWN = "as_shown"


class EditingForm(forms.Form):
    """A field that the user left alone takes the value now stored; one that both changed is an error.

    Give it the stored values as `initial`, on a POST too. `{{ form }}` draws the hidden inputs; a
    template that lays the fields out itself needs `{{ form.as_shown }}`.
    """

    def as_shown(self) -> str:
        marks = ((AS_SHOWN, field.html_name, _digest(_stored(field))) for field in self._editable_fields())
        return format_html_join("", '<input type="hidden" name="{}" value="{}:{}">', marks)

    def full_clean(self) -> None:
        clashes = self._merge() if isinstance(self.data, QueryDict) and AS_SHOWN in self.data else []
        super().full_clean()
        for field in clashes:
            self.add_error(
                field.name,
                f"Somebody else changed this to {_in_words(field)} while the page was open. "
                "Nothing was saved. Save again to put yours in its place.",
            )

    def _merge(self) -> list[forms.BoundField]:
        """Brings the colleague's changes into the posted data, and returns the fields that clash."""
        posted: Any = self.data
        shown = dict(mark.rpartition(":")[::2] for mark in posted.getlist(AS_SHOWN))
        self.data = merged = posted.copy()
        clashes = []
        for field in self._editable_fields():
            stored, typed = _digest(_stored(field)), _digest(_as_posted(field, field.data))
            was = shown.get(field.html_name, typed)  # A field that was not on the page was left alone.
            if stored in (was, typed):
                continue
            if typed == was:
                merged.setlist(field.html_name, _stored(field))
            else:
                clashes.append(field)
        return clashes

    def _editable_fields(self) -> Iterator[forms.BoundField]:
        """A callable initial, such as today's date, is a suggestion and not a stored value."""
        for bound in self:
            field = bound.field
            is_never_shown = isinstance(field.widget, forms.FileInput | forms.PasswordInput)
            is_suggested = bound.name not in self.initial and callable(field.initial)
            if not (bound.is_hidden or field.disabled or is_never_shown or is_suggested):
                yield bound


def _widget(field: forms.BoundField) -> Any:
    """The admin wraps the widgets of relations."""
    return getattr(field.field.widget, "widget", field.field.widget)


def _as_posted(field: forms.BoundField, value: Any) -> list[str]:
    """What a browser sends for a field that shows this value."""
    widget = _widget(field)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if widget.check_test(value) else []
    drawn = widget.format_value(value)
    return [text for text in (drawn if isinstance(drawn, list) else [drawn]) if text]


def _stored(field: forms.BoundField) -> list[str]:
    return _as_posted(field, field.field.prepare_value(field.initial))


def _digest(texts: list[str]) -> str:
    """Browsers change line endings, and send choices in the order of the page."""
    tidied = sorted(filter(None, (text.replace("\r\n", "\n").strip() for text in texts)))
    return hashlib.sha256(json.dumps(tidied).encode()).hexdigest()[:12]


def _in_words(field: forms.BoundField) -> str:
    texts = _stored(field)
    if isinstance(_widget(field), forms.CheckboxInput):
        return "ticked" if texts else "not ticked"
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    words = ", ".join(labels.get(text, text) for text in texts)
    return f"“{Truncator(words).chars(300)}”" if words else "nothing"
