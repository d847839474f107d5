from django.urls import path

from intake.casework.identity import views

urlpatterns = [path("requests/<str:reference>/identity/", views.identity, name="identity")]
