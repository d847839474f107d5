from django.urls import path

from intake.casework.mailbox import views

urlpatterns = [
    path("mail/", views.tray, name="mail_tray"),
    path("mail/<int:pk>/", views.message, name="mail"),
    path("mail/<int:pk>/original/", views.original, name="mail_original"),
    path("mail/<int:pk>/attachments/<int:number>/", views.attachment, name="mail_attachment"),
]
