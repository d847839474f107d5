"""How forms are drawn, and how one calls an action."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from foia.refusal import RefusedError

# For what staff type in their own words: a reason, a question or a note.
LONGEST_REASON = 20_000


class Renderer(TemplatesSetting):
    form_template_name = "ui/form.html"
    field_template_name = "ui/field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(attrs={"min": "1800-01-01", "max": "9999-12-31"}, format="%Y-%m-%d")


class DateField(forms.DateField):
    widget = DateInput
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "Enter a real date, as year-month-day, such as 2025-03-31."}


class PeriodForm(forms.Form):
    """A filter by dates, either of which may be left open."""

    first = DateField(label="From", required=False)
    last = DateField(label="To", required=False)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", "The period cannot end before it starts.")


def lines(rows: int) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows})


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """If the action inside is refused, the form says why and keeps what was typed."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(None, str(refusal))


def render_form(request: HttpRequest, template: str, form: forms.BaseForm, **context: Any) -> HttpResponse:
    forms_shown = (one for one in (form, *context.values()) if isinstance(one, forms.BaseForm))
    status = 422 if any(one.errors for one in forms_shown) else 200
    return render(request, template, {"form": form, **context}, status=status)


def values_to_carry(request: HttpRequest, *, without: str) -> list[tuple[str, str]]:
    """What was posted, for the hidden fields of a page that asks whether it is meant."""
    left_out = ("csrfmiddlewaretoken", without)
    return [
        (name, value) for name, values in request.POST.lists() if name not in left_out for value in values
    ]
