from django.urls import path

from intake.impact import views

urlpatterns = [path("review/impact/", views.impact, name="impact")]
