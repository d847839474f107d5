from django.urls import path

from intake.casework.appeals import views

urlpatterns = [
    path("requests/<str:reference>/closing/appeal/", views.appeal_case, name="appeal_case"),
    path("priors/<int:pk>/appeal/", views.appeal_production, name="appeal_production"),
    path("appeals/<int:pk>/", views.appeal, name="appeal"),
    path("appeals/<int:pk>/extend/", views.extend, name="extend_appeal"),
    path("appeals/<int:pk>/end/", views.decide, name="end_appeal"),
]
