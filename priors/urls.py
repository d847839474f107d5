from django.urls import path

from priors import views

urlpatterns = [
    path("", views.log, name="priors"),
    path("<int:pk>/", views.prior, name="prior"),
]
