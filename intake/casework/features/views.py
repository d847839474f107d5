from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import render_form
from intake.casework.features.actions import switch
from intake.casework.features.forms import FeaturesForm
from intake.casework.features.models import Feature, enabled_features


@for_role(Role.ADMIN)
def features(request: StaffRequest) -> HttpResponse:
    form = FeaturesForm(request.POST or None, initial=dict.fromkeys(enabled_features(), True))
    if form.is_valid():
        for feature in Feature:
            switch(feature, on=form.cleaned_data[feature], actor=request.user)
        messages.success(request, "Saved.")
        return redirect("features")
    return render_form(request, "features/features.html", form)
