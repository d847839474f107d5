from django.urls import path

from intake.oversight.annual_report import views

urlpatterns = [path("reports/annual/", views.annual_report, name="annual_report")]
