from django.urls import path

from intake.oversight.notifications import views

urlpatterns = [
    path("whats-new/", views.notifications, name="notifications"),
    path("whats-new/<int:pk>/seen/", views.mark_seen, name="mark_seen"),
    path("whats-new/daily-mail/", views.daily_mail, name="daily_mail"),
]
