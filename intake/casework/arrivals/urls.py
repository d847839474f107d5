from django.urls import path

from intake.casework.arrivals import views

urlpatterns = [
    path("requests/upload/", views.upload, name="upload_requests"),
    path("mailboxes/<int:pk>/", views.mailbox, name="mailbox_upload"),
]
