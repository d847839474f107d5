"""Put a what-if before saving on the admin's pages for priors and the directive.

Those packages know nothing of decisions, so their pages are registered again here with this added.
"""

from copy import copy
from typing import Any

from django.contrib import admin
from django.contrib.messages.storage import default_storage
from django.http import HttpResponse
from django.shortcuts import render

from directive.models import Custodian, Matter, Office, RecordType, Topic
from foia.ui.forms import values_to_carry
from intake.oversight.impact.what_if import what_if
from priors.models import Prior

SEEN = "impact_seen"


class WhatIfFirst(admin.ModelAdmin[Any]):
    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        save = super().changeform_view
        if request.POST and request.office:
            # The trial has messages of its own, so that nobody is told that it was saved.
            trial = copy(request)
            trial._messages = default_storage(trial)
            found = what_if(lambda: save(trial, *args, **kwargs))
            if (found.impacts or found.stopped_at) and request.POST.get(SEEN) != found.digest:
                typed = values_to_carry(request, without=SEEN)
                context = {"survey": found, "typed": [*typed, (SEEN, found.digest)]}
                return render(request, "impact/before_saving.html", context)
        return save(request, *args, **kwargs)


for model in (Prior, Office, Matter, Topic, Custodian, RecordType):
    plain = type(admin.site.get_model_admin(model))
    admin.site.unregister(model)
    admin.site.register(model, type(plain.__name__, (WhatIfFirst, plain), {}))
