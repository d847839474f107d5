from django.urls import path

from intake.casework.features import views

urlpatterns = [path("office/features/", views.features, name="features")]
