from django.contrib import admin
from django.urls import include, path

from foia import health

admin.site.site_header = admin.site.site_title = "FOIA Desk admin"

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("accounts/", include("foia.accounts.urls")),
    path("admin/", admin.site.urls),
    path("directive/", include("directive.urls")),
    path("priors/", include("priors.urls")),
    path("", include("intake.desk.urls")),
    path("", include("intake.decisions.urls")),
]
