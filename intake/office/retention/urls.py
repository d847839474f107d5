from django.urls import path

from intake.office.retention import views

urlpatterns = [
    path("office/retention/", views.retention, name="retention"),
    path("office/retention/erase/", views.erase, name="erase"),
    path("office/retention/imported/", views.erase_imported, name="erase_imported"),
]
