from django.urls import path

from intake.oversight.precedents import views

urlpatterns = [
    path("precedents/", views.precedents, name="precedents"),
    path("requests/<str:reference>/not-the-same/", views.not_the_same, name="not_the_same"),
    path("requests/<str:reference>/similar/", views.similar, name="similar_cases"),
]
