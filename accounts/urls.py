from django.urls import include, path, re_path
from django.views.generic import TemplateView

from accounts.addresses import views as addresses
from accounts.views import blocks, entrance, friends, language, looks, moderation, notices, own_account

urlpatterns = [
    path("accounts/", own_account.overview, name="own_account"),
    path("accounts/data.json", own_account.download, name="download_data"),
    path("accounts/break/", own_account.begin_break, name="take_break"),
    path("accounts/delete/", own_account.delete, name="delete_account"),
    path("accounts/face/", looks.looks_page, name="looks"),
    path("accounts/guest/", entrance.guest, name="guest"),
    path("accounts/age/", entrance.age_gate, name="age_gate"),
    # These stand in front of allauth's own, at the same paths.
    path("accounts/signup/", entrance.SignupView.as_view(), name="account_signup"),
    path("accounts/3rdparty/signup/", entrance.GoogleSignupView.as_view(), name="socialaccount_signup"),
    path("accounts/email/", addresses.ChangeView.as_view(), name="account_email"),
    path("accounts/confirm-email/", addresses.link_sent, name="account_email_verification_sent"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$",
        addresses.ConfirmView.as_view(),
        name="account_confirm_email",
    ),
    path("accounts/", include("allauth.urls")),
    path("", include("accounts.views.clubs.urls")),
    path("", include("accounts.reach.urls")),
    path("language/", language.choose, name="set_language"),
    path("settings/", TemplateView.as_view(template_name="accounts/settings.html"), name="settings"),
    path("blocks/", blocks.blocks_page, name="blocks"),
    path("friends/", friends.friends_page, name="friends"),
    path("friends/<int:person_id>/add/", friends.befriend, name="befriend"),
    path("friends/<int:person_id>/remove/", friends.unfriend, name="unfriend"),
    path("friends/<int:person_id>/block/", friends.block, name="block"),
    path("friends/<int:person_id>/unblock/", friends.unblock, name="unblock"),
    path("invitations/<int:invitation_id>/accept/", friends.accept_invitation, name="accept_invitation"),
    path("invitations/<int:invitation_id>/decline/", friends.decline_invitation, name="decline_invitation"),
    path("messages/", notices.messages_page, name="messages"),
    path("standing/", moderation.standing, name="standing"),
    path("standing/<int:sanction_id>/appeal/", moderation.appeal, name="appeal"),
    path("players/<int:person_id>/report/", moderation.report_player, name="report_player"),
]
