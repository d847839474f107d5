from django.urls import path

from intake.oversight.reports import views

urlpatterns = [
    path("reports/", views.report, name="reports"),
    path("reports/<slug:slug>/", views.report, name="report"),
]
