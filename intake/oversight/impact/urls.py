from django.urls import path

from intake.oversight.impact import views

urlpatterns = [
    path("review/impact/", views.impact, name="impact"),
    path("review/withdrawn/", views.withdrawn_files, name="withdrawn_files"),
]
