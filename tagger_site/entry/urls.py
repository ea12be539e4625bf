from django.contrib.auth.views import LogoutView
from django.urls import path

from tagger_site.entry.views import account, joining, signing_in

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign_in"),
    path("sign-in/link/", signing_in.by_link, name="sign_in_by_link"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("sign-up/", joining.sign_up, name="sign_up"),
    path("join/", joining.join, name="join"),
    path("reset/", signing_in.AskForLink.as_view(), name="reset_password"),
    path("reset/<uidb64>/<token>/", signing_in.ChoosePassword.as_view(), name="choose_password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change_password"),
    path("account/email/", account.change_email, name="change_email"),
    path("account/email/confirm/", account.confirm_email, name="confirm_email"),
]
