from django.urls import path

from intake.casework.exemptions import views

urlpatterns = [
    path("office/exemptions/", views.exemptions, name="exemptions"),
    path("office/exemptions/<int:pk>/", views.edit_exemption, name="edit_exemption"),
]
