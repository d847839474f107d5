from django.urls import path

from directive import views

urlpatterns = [
    path("", views.directive, name="directive"),
    path("matters/", views.matters, name="matters"),
    path("revisions/", views.revisions, name="revisions"),
    path("revisions/<int:number>/", views.directive, name="revision"),
]
