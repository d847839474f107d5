from django.contrib.auth.views import LogoutView
from django.urls import path

from foia.accounts import views
from foia.accounts.models import Role
from foia.accounts.permissions import for_role
from foia.accounts.second_factor import views as second_factor
from foia.accounts.sso import views as sso
from foia.accounts.sso.identity import PROVIDER_ID

for_any_user = for_role(Role.OFFICER)

urlpatterns = [
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", for_any_user(LogoutView.as_view()), name="logout"),
    path("stay/", views.stay_signed_in, name="stay_signed_in"),
    path("password/", for_any_user(views.ChangePassword.as_view()), name="password_change"),
    path("reset/", views.AskForReset.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", views.ChooseNewPassword.as_view(), name="password_reset_confirm"),
    path("security/", second_factor.security, name="security"),
    path("security/set-up/", second_factor.set_up, name="set_up_second_factor"),
    path("sso/", sso.start, name="sso"),
    path("sso/connect/", sso.connect, name="connect_sso"),
    # allauth looks for these two by name. None of its own routes is included.
    path("sso/callback/", sso.callback, {"provider_id": PROVIDER_ID}, name="openid_connect_callback"),
    path("login/code/", second_factor.enter_code, name="mfa_authenticate"),
]
