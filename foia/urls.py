from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

admin.site.index_title = "Admin"
admin.site.enable_nav_sidebar = False
handler400 = "foia.ui.errors.bad_request"
handler403 = "foia.ui.errors.permission_denied"
handler404 = "foia.ui.errors.not_found"
handler500 = "foia.ui.errors.server_error"

urlpatterns = [
    path("accounts/", include("foia.accounts.urls")),
    # The admin's own page would change a password with no event in the trail.
    path(
        "admin/password_change/", admin.site.admin_view(RedirectView.as_view(pattern_name="password_change"))
    ),
    path("admin/", admin.site.urls),
    path("directive/", include("directive.urls")),
    path("priors/", include("priors.urls")),
    path("", include("intake.casework.arrivals.urls")),
    path("", include("intake.casework.searches.urls")),
    path("", include("intake.casework.deadlines.urls")),
    path("", include("intake.casework.letters.urls")),
    path("", include("intake.oversight.precedents.urls")),
    path("", include("intake.oversight.impact.urls")),
    path("", include("intake.oversight.review.urls")),
    path("", include("intake.oversight.asked_before.urls")),
    path("", include("intake.office.imports.urls")),
    path("", include("intake.office.setup.urls")),
    path("", include("intake.oversight.annual_report.urls")),  # Before reports/<slug>/.
    path("", include("intake.oversight.reports.urls")),
    path("", include("intake.oversight.record.urls")),
    path("", include("intake.office.retention.urls")),
    path("", include("intake.casework.features.urls")),
    path("", include("intake.casework.numbering.urls")),
    path("", include("intake.casework.tracks.urls")),
    path("", include("intake.casework.identity.urls")),
    path("", include("intake.casework.exemptions.urls")),
    path("", include("intake.casework.consultations.urls")),
    path("", include("intake.casework.appeals.urls")),
    path("", include("intake.casework.custodians.urls")),
    path("", include("intake.casework.mailbox.urls")),
    path("", include("intake.oversight.notifications.urls")),
    path("", include("intake.api.public.library.urls")),
    path("", include("intake.api.public.portal.urls")),
    path("", include("intake.api.urls")),
    path("", include("intake.casework.desk.urls")),
    path("", include("intake.casework.decisions.urls")),
]
