"""The subjects that priors name, and making one a matter."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy

from directive.in_force import in_force
from directive.policy_json import MAX_LABEL_LENGTH
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from foia.ui.searching import with_every_word
from intake.casework.cases.actions.rereading import join_subject, promote_subject
from intake.office.imports.term_names import term_named
from priors.models import Prior, Subject

MOST_PRIORS_SHOWN = 10


class MatterForm(forms.Form):
    matter = forms.CharField(
        max_length=MAX_LABEL_LENGTH,
        help_text="A new name adds a matter. The name of one that you have joins the subject to it.",
        widget=forms.TextInput(
            {"list": "matter-options", "autocomplete": "off", "data-suggest": reverse_lazy("matters")}
        ),
    )


@for_role(Role.OFFICER)
def subjects(request: StaffRequest) -> HttpResponse:
    found = Subject.objects.filter(Exists(Prior.objects.filter(listed_subjects=OuterRef("pk"))), matter="")
    page = page_of(with_every_word(found, request.GET.get("q", ""), ["name"]).order_by("name"), request)
    listed: Any = Prior.objects.filter(listed_subjects__in=page.rows).values_list("listed_subjects")
    counts = dict(listed.annotate(Count("pk")))
    rows = [(subject, counts.get(subject.pk, 0)) for subject in page.rows]
    return render(request, "setup/subjects.html", {"page": page, "rows": rows})


@for_role(Role.OFFICER)
def subject(request: StaffRequest, digest: str) -> HttpResponse:
    shown = get_object_or_404(Subject, pk=digest.replace("\0", ""))
    form = MatterForm(request.POST or None, initial={"matter": shown.name})
    if form.is_valid():
        with refusals_shown_on(form):
            label = form.cleaned_data["matter"]
            if key := term_named(in_force().policy, "matters", label):
                join_subject(shown.name, key, actor=request.user)
            else:
                key = promote_subject(shown.name, label, actor=request.user)
            matter = in_force().policy.label("matters", key)
            messages.success(request, f"“{shown}” is now a name of the matter {matter}.")
            return redirect("subjects")
    priors = shown.priors.order_by("-pk")[:MOST_PRIORS_SHOWN]
    return render_form(request, "setup/subject.html", form, subject=shown, priors=priors)
