from django.contrib.auth.views import LogoutView
from django.urls import path

from foia.accounts import views
from foia.accounts.models import Role
from foia.accounts.permissions import for_role

for_any_user = for_role(Role.OFFICER)

urlpatterns = [
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", for_any_user(LogoutView.as_view()), name="logout"),
    path("stay/", views.stay_signed_in, name="stay_signed_in"),
    path("password/", for_any_user(views.ChangePassword.as_view()), name="password_change"),
    path("reset/", views.AskForReset.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.ChooseNewPassword.as_view(), name="password_reset_confirm"),
]
