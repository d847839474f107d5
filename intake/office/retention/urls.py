from django.urls import path

from intake.office.retention import views

urlpatterns = [
    path("office/retention/", views.retention, name="retention"),
    path("office/retention/erase/", views.erase, name="erase"),
    path("office/retention/imported/", views.erase_imported, name="erase_imported"),
    path("requests/<str:reference>/holds/new/", views.place_hold, name="place_hold"),
    path("requests/<str:reference>/holds/<int:pk>/lift/", views.lift_hold, name="lift_hold"),
    path("mail/<int:pk>/erase/", views.erase_mail, name="erase_mail"),
]
