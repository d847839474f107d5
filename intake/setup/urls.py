from django.urls import path

from intake.setup.views import hub

urlpatterns = [
    path("office/", hub.hub, name="office"),
    path("office/export/", hub.export, name="export_office"),
]
