"""A specimen of every form: who sends it, what they type, and what must be so beforehand.

The key is the route's, as in `permissions`, then a space and the name of an admin action or of a button.
What the form's own page fills in need not be given.
"""

import json
from dataclasses import dataclass, field
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.clubs import announcements
from accounts.clubs.links import link_to
from accounts.models import Appeal, Club, OrganiserRequest, Sanction, User
from accounts.moderation.sanctions import Kind
from accounts.reach import choices
from accounts.reach.letters import ticket_for
from accounts.social import friends
from accounts.social.invitations import invite
from config.models import Banner, Enquiry
from economy import shop
from economy.models import Account, Terms, Tier
from rules_engine import Rules
from tables.choosing import saved
from tables.choosing.choice import Choice
from tables.models import Rewards, Table
from tables.models.fairplay import Flag
from tables.models.talk import FilteredWord
from tables.review import uploads
from tables.running import arriving
from tests.accounts.forms import DETAILS, PASSWORD
from tests.accounts.moderation.staff import report, sanction
from tests.accounts.people import confirmed
from tests.economy.books import fund, member_with
from tests.support.clubs import make_club
from tests.tables.daily.days import Trier, deal_of
from tests.tables.review.matches import finished, passing_up
from tests.tournaments.hall import Event, organiser
from tests.tournaments.tiles.evening import Evening
from tournaments.desk import tv_links
from tournaments.entry import entering, invitations, partners
from tournaments.models import PartnerRequest, Slip
from tournaments.tiles import links, results

NEW_PASSWORD = {"password1": "okey-sekiz-8", "password2": "okey-sekiz-8"}
BANNER = {"text_tr": "Çay", "text_en": "Tea", "ends_at": "2099-01-01T00:00"}
RECORD = json.dumps(passing_up())

# Forms that are left out, and why.
NOT_SENT = {
    "admin:accounts_user_changelist hand_out_link": "each send shows a secret link, so each is logged",
    "admin:config_banner_changelist": "the dashboard sends it the action end_now, which has a specimen",
    "admin:login": "it only leads to the site's own sign-in",
    "admin:logout": "it shows a page, and the second send finds nobody to sign out",
    "account_confirm_login_code": "sign-in by code is off",
    "account_request_reauthentication_code": "sign-in by code is off",
    "account_confirm_reauthentication_code": "sign-in by code is off",
}
SPECIMENS = {}


@dataclass
class Specimen:
    """`prepare` takes the scene. It returns the route's arguments, and may add to `scene.fields`."""

    who: str
    fields: dict = field(default_factory=dict)
    prepare: object = None
    changes: bool = True


def form(keys, who="member", prepare=None, *, changes=True, **fields):
    for key in keys.split(", "):
        SPECIMENS[key] = Specimen(who, fields, prepare, changes)


def last(model):
    return lambda scene: [model.objects.order_by("pk").last().pk]


def selecting(model):
    return lambda scene: scene.fields.update(_selected_action=last(model)(scene))


# Getting in, and one's own account.


def code_of(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, next(totp.yield_hotp_counters_from_time())))


def with_second_factor(scene):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(scene.member, secret)
    RecoveryCodes.activate(scene.member)
    scene.fields["code"] = code_of(secret)


def halfway_in(scene):
    with_second_factor(scene)
    scene.browser.post(reverse("account_login"), {"login": "Deniz", "password": PASSWORD})


def scanning_the_code(scene):
    scene.fields["code"] = lambda: code_of(scene.browser.session[totp.SECRET_SESSION_KEY])


def back_from_google(scene):
    login = SocialLogin(User(), SocialAccount(provider="google", uid="new"), provider=scene.google())
    session = scene.browser.session
    session["socialaccount_sociallogin"] = login.serialize()
    session.save()


def with_google(scene):
    scene.google()
    scene.fields["account"] = SocialAccount.objects.create(user=scene.member, provider="google", uid="x").pk


def pending_address(scene):
    return EmailAddress.objects.create(user=scene.member, email="new@example.com")


def reset_link(scene):
    uid, key = user_pk_to_url_str(scene.member), default_token_generator.make_token(scene.member)
    scene.browser.get(reverse("account_reset_password_from_key", args=[uid, key]))
    return [uid, "set-password"]


def unconfirmed_sign_up(scene):
    scene.settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    scene.browser.post(reverse("account_signup"), DETAILS | NEW_PASSWORD)


def without_password(scene):
    scene.member.set_unusable_password()
    scene.member.save()
    scene.sign_in()


def made_by_staff(scene):
    User.objects.filter(pk=scene.member.pk).update(date_of_birth=None, terms_accepted_at=None)


form("guest", "visitor", adult="on")
form("account_signup", "visitor", **DETAILS, **NEW_PASSWORD)
form("account_signup guest", "guest", **DETAILS, **NEW_PASSWORD)
form("socialaccount_signup", "visitor", back_from_google, **DETAILS)
form("account_email_verification_sent", "visitor", unconfirmed_sign_up, email="right@example.com")
form("account_login", "visitor", login="Deniz", password=PASSWORD)
form("google_login", "visitor", lambda scene: scene.google() and None)
form("mfa_authenticate", "visitor", halfway_in)
form("account_logout")
form("looks", picture="captain", colour="teal")
form("looks guest", "guest", picture="captain", colour="teal", nickname="Merry Owl", room_name="Ayla")
form("account_reset_password", "visitor", email="deniz@example.com")
form("account_reset_password_from_key", "visitor", reset_link, **NEW_PASSWORD)
form("account_change_password", oldpassword=PASSWORD, **NEW_PASSWORD)
form("account_set_password", "member", without_password, **NEW_PASSWORD)
form("account_reauthenticate", password=PASSWORD)
form("account_email", email="other@example.com", action_add="")
form(
    "account_email resend",
    "member",
    lambda s: pending_address(s) and None,
    email="new@example.com",
    action_send="",
)
form("account_confirm_email", "member", lambda scene: [EmailConfirmationHMAC(pending_address(scene)).key])
form("socialaccount_connections", "member", with_google)
form("mfa_activate_totp", "member", scanning_the_code)
form("mfa_deactivate_totp, mfa_generate_recovery_codes, mfa_reauthenticate", "member", with_second_factor)
form("age_gate", "member", made_by_staff, **DETAILS)
form("take_break", length=1, understood="on")
form("delete_account", proof=PASSWORD)
form("contact", text="Hello")
form("contact visitor", "visitor", text="Hello", address="reader@example.com")
form("set_language", language="tr")


def mailed(scene):
    choices.wish(scene.member, ["league"], by_mail=True)
    return [ticket_for(scene.member.pk, "league")]


form("notifications", by_mail="league")
form("notifications_answer", offer="event", way="mail", zone="Europe/Berlin")
form("push_off")
form("unsubscribe", "visitor", mailed)

# Other people.


def stranger(scene):
    return [scene.other.pk]


def friend(scene):
    friends.befriend(scene.member, scene.other, scene.world.now)
    friends.befriend(scene.other, scene.member, scene.world.now)
    return stranger(scene)


def blocked(scene):
    friends.block(scene.member, scene.other, scene.world.now)
    return stranger(scene)


def invited(scene):
    friend(scene)
    return [invite(scene.other, scene.member, "/rules/", scene.world.now).pk]


form("befriend, block", "member", stranger)
form("unfriend", "member", friend)
form("unblock", "member", blocked)
form("accept_invitation, decline_invitation", "member", invited)
form("decline_invitation htmx", "member", invited)
form("report_player", "member", stranger, reason="abuse", text="Rude")
form("appeal", "member", lambda scene: [sanction(scene.member, Kind.WARNING).pk], text="I was not")

# Clubs.


def own_club(scene):
    return [make_club(scene.member).pk]


def others_club(scene):
    return [make_club(scene.other).pk]


def in_club(scene):
    return [make_club(scene.other, scene.member, access="invitation").pk]


def with_member(scene):
    return [make_club(scene.member, scene.other).pk, scene.other.pk]


def announced(scene):
    club = make_club(scene.member)
    announcements.announce(club, scene.member, "Tea at five", scene.world.now)
    return [club.pk, club.announcements.get().pk]


form("club_new", name="Moda Kahvesi")
form("club_edit", "member", own_club, name="Moda Kahvesi")
form("club_wind_up", "member", own_club)
form("club_announce", "member", own_club, text="Tea at five")
form("club_take_down", "member", announced)
form("club_invite", "member", own_club, name="Emel")
form("club_decide", "member", with_member, act="owner")
form("club_decide remove", "member", with_member, act="remove")
form("club_join", "member", others_club)
form("club_report", "member", others_club, reason="spam", text="Adverts")
form("club_leave, club_sit", "member", in_club)
form("club_link", "visitor", lambda scene: [link_to(make_club()).token], **DETAILS, **NEW_PASSWORD)
form("club_link member", "member", lambda scene: [link_to(make_club()).token])
form("club_revoke", "member", lambda scene: [link_to(make_club(scene.member)).token])
form("ask_to_organise", text="A cup for our café")

# Chips.


def rich(*arguments):
    return lambda scene: fund(scene.member, 50_000) and arguments


def wearing(scene):
    shop.buy(fund(scene.member, 5000).pk, "copper", scene.world.now)
    return ["frame"]


def at_the_till(scene):
    fund(scene.member, 50_000)
    scene.fields |= scene.browser.get(reverse("shop")).context["vip_order"].initial


form("claim_bonus, claim_refill")
form("buy_item", "member", rich("copper"))
form("wear_item", "member", lambda scene: shop.award(scene.member.pk, "copper") and ["copper"])
form("take_off_item", "member", wearing)
form("buy_vip", "member", at_the_till)

# Tables and tools.


def hosting(scene):
    [scene.fields["friend"]] = friend(scene)
    return [scene.world.open_room(scene.member).table_id]


def with_rule_set(scene):
    saved.save(scene.member, "Friday", Choice(Rules("51")), scene.world.now)
    return [scene.member.rule_sets.get().pk]


def played(scene):
    return [finished([scene.member]).pk]


def uploaded(scene):
    scene.fields["record"] = uploads.seal(json.loads(RECORD))


def at_a_running_table(scene):
    arguments = friend(scene)
    arriving.play(scene.other, "101", "", scene.world.now)
    return arguments


def trying(scene):
    trier = Trier(deal_of(), scene.member).begin()
    scene.fields["frame"] = json.dumps(trier.next_move())
    return [trier.row.pk]


form("daily_begin", "member", lambda scene: [deal_of().day, "101"])
form("daily_begin practice", "visitor", lambda s: [deal_of("101", 1).day, "101"], practice="on", adult="on")
form("daily_play", "member", trying)
form("play", "visitor", preset="101", adult="on")
form("play running", "visitor", preset="101", length="hand", adult="on")
form("play_with", "member", friend, preset="classic-teams")
form("join_friend", "member", at_a_running_table)
form("play staked", "member", rich(), preset="101", tier="rookie:100")
form("sit", "visitor", lambda scene: [scene.world.play_now().table_id], adult="on")
form("computer", preset="classic", level="easy")
form("room_create", preset="classic")
form("rule_set_save", preset="101", rising="on", clock=45, set_name="Friday")
form("rule_set_delete", "member", with_rule_set)
form("room", "visitor", lambda scene: [scene.world.open_room().table.code], adult="on")
form("room_invite", "member", hosting)
form("replay_share", "member", played, shared="true")
form("review_findings", "member", played)
form("verify", "visitor", changes=False, record=lambda: SimpleUploadedFile("a.json", RECORD.encode()))
form("replay_upload, replay_upload_hand", "visitor", uploaded, changes=False)
form("score_sheet", "visitor", changes=False)
form("leave_leagues")
form("join_leagues", "member", lambda scene: scene.browser.post(reverse("leave_leagues")) and None)

# Tournaments.


def event(scene, **terms):
    scene.event = Event(scene.world, **terms)
    if scene.who == "organiser":
        scene.event.row.organisers.add(scene.user)
    return [scene.event.pk]


def entered(scene):
    arguments = event(scene)
    scene.event.do(entering.register, scene.member)
    return arguments


def checking_in(scene):
    arguments = entered(scene)
    scene.event.open_check_in()
    scene.sign_in()
    return arguments


def in_pairs(scene):
    return event(scene, preset="classic-teams")


def asked(scene):
    arguments = in_pairs(scene)
    scene.event.do(partners.ask, scene.other, "Deniz")
    return [*arguments, PartnerRequest.objects.get().pk]


def by_invitation(scene):
    return event(scene, by_invitation=True)


def previewed(scene):
    arguments = by_invitation(scene)
    preview = scene.browser.post(reverse("tournament_invitations", args=arguments), {"names": "Deniz"})
    scene.fields["ticket"] = preview.context["ticket"]
    return arguments


def listed(scene):
    arguments = by_invitation(scene)
    scene.event.do(invitations.invite, scene.user, [scene.member.pk])
    return [*arguments, scene.event.row.invitations.get().pk]


def next_week(scene):
    scene.fields["starts_at"] = f"{scene.world.now + timedelta(weeks=1):%Y-%m-%dT%H:%M}"


form("tournament_register", "member", event)
form("tournament_withdraw", "member", entered)
form("tournament_check_in", "member", checking_in)
form("tournament_ask", "member", in_pairs, name="Emel")
form("tournament_accept, tournament_drop", "member", asked)
form("tournament_new", "organiser", next_week, name="Sunday Cup")
form("tournament_edit", "organiser", event, name="Saturday Cup")
form("tournament_rule", "organiser", event, act="announce", reason="Tea at five")
form("tournament_rule cancel", "organiser", entered, act="cancel", reason="Snow")
form("tournament_add_organiser", "organiser", lambda scene: organiser("Kemal") and event(scene), name="Kemal")
form("tournament_remove_organiser", "organiser", lambda scene: [*event(scene), scene.event.organiser.pk])
form("tournament_invitations", "organiser", by_invitation, changes=False, names="Deniz")
form("tournament_invite", "organiser", previewed)
form("tournament_revoke", "organiser", listed)


def gathered(scene):
    arguments = entered(scene)
    scene.event.enter(4)
    scene.event.open_check_in()
    for player in scene.event.players:
        scene.event.do(entering.check_in, player)
    scene.sign_in()
    return arguments


def on_tv(scene):
    arguments = event(scene)
    tv_links.make(scene.event.row, scene.user)
    return arguments


def in_season(scene, **terms):
    club = make_club(scene.member)
    season = club.seasons.create(name="Winter", points=[3], begun_at=scene.world.now, **terms)
    Evening(scene.world, 4, by=scene.member, club=club).play().finish()
    club.events.update(season=season)
    return [season.pk]


form("tournament_open_check_in, tournament_tv_make", "organiser", event)
form("tournament_delay", "organiser", event, after=0, delays=0)
form("tournament_start", "organiser", gathered, after=0, reason="The hall closes")
form("tournament_desk_in", "organiser", lambda scene: [*gathered(scene), scene.member.pk])
form("tournament_desk_out", "organiser", lambda s: [*gathered(s), s.event.players[0].pk], reason="Gone home")
form("tournament_tv_revoke", "organiser", on_tv)
form("club_event_new", "member", lambda scene: next_week(scene) or own_club(scene), name="Sunday Cup")
form("season_new", "member", own_club, name="Spring")
form("season_edit", "member", in_season, name="Spring")
form("season_end", "member", in_season)
form("season_reopen", "member", lambda scene: in_season(scene, ended_at=scene.world.now))


def evening(scene, rounds=0):
    scene.evening = Evening(scene.world, 5, by=scene.users["organiser"]).play(rounds)
    return [scene.evening.pk]


def real_table(scene):
    return [*evening(scene), scene.evening.seat()[0].match.pk]


def table_card(scene):
    real_table(scene)
    return [scene.evening.tables()[0].match.code]


def slip(scene):
    pk, match = real_table(scene)
    results.send(pk, match, [1, 2, 3, 4], scene.world.now)
    return [pk, Slip.objects.get().pk]


def walk_in(scene):
    return [*evening(scene, 1), scene.evening.row.walk_ins.first().pk]


def asked_to_link(scene):
    pk, scene.fields["agree"] = walk_in(scene)
    scene.evening.do(links.ask, scene.fields["agree"], "Deniz")
    return [pk]


TOTALS = {"total0": "-101", "total1": "1.010", "total2": "202", "total3": "0"}
form("tiles_players, tiles_add", "organiser", evening, names="Zeki Uçar")
form("tiles_seat", "organiser", evening, after=0)
form("tiles_unseat", "organiser", lambda scene: real_table(scene)[:1], after=1)
form("tiles_finish", "organiser", lambda scene: evening(scene, 1))
form("tiles_result", "organiser", real_table, **TOTALS)
form("tiles_card", "visitor", table_card, **TOTALS)
form("tiles_accept, tiles_dismiss", "organiser", slip, seen="")
for act in ("rename", "ask", "withdraw", "erase"):
    form("tiles_player" + f" {act}" * (act != "rename"), "organiser", walk_in, act=act, name="Deniz")
form("tiles_link", "member", asked_to_link)

# The admin.


def admin_form(name, prepare=None, /, **fields):
    form(f"admin:{name}", "superuser", prepare, **fields)


def only_row(model):
    return lambda scene: [model.objects.get_or_create(pk=1)[0].pk]


def with_own_password(scene):
    scene.user.set_password(PASSWORD)
    scene.user.save()
    scene.sign_in()


def choosing_deniz(scene):
    scene.fields["_selected_action"] = scene.member.pk


admin_form(
    "password_change",
    with_own_password,
    old_password=PASSWORD,
    new_password1="okey-sekiz-8",
    new_password2="okey-sekiz-8",
)
admin_form("accounts_user_add", username="Kemal", email="kemal@example.com", **NEW_PASSWORD)
admin_form("accounts_user_change", stranger, username="Emel Hanım")
admin_form("auth_user_password_change", stranger, **NEW_PASSWORD)
admin_form("accounts_user_changelist add_vip_days", choosing_deniz, confirmed=1, days=3)
admin_form(
    "accounts_user_changelist change_role", choosing_deniz, confirmed=1, role="Organisers", change="give"
)
admin_form("accounts_user_changelist erase_accounts", choosing_deniz, confirmed=1)
admin_form("accounts_report_next", lambda scene: report(scene.other) and None)
admin_form("accounts_report_change", lambda scene: [report(scene.other).pk], verdict="warning", reason="Rude")
admin_form("accounts_sanction_add", player="Emel", kind="warning", reason="Rude")
admin_form("accounts_sanction_change", last(Sanction), reason="A mistake")
admin_form("accounts_appeal_change", last(Appeal), reason="You were not", grant="")
admin_form("accounts_club_change", last(Club), name="Moda Kahvesi", reason="Rude")
admin_form("accounts_club_change close", last(Club), close="", reason="Spam")
admin_form("accounts_organiserrequest_change", last(OrganiserRequest), answer="Welcome", grant="")
admin_form("tables_table_change", lambda scene: [Table.objects.get(status="playing").pk], reason="Stuck")
admin_form("tables_flag_change", last(Flag), verdict="dismissed", note="Chance")
admin_form("tables_rewards_change", only_row(Rewards))
admin_form("economy_terms_change", only_row(Terms), refill=400)
admin_form("economy_tier_change", last(Tier), stake=150)
admin_form(
    "economy_account_correct",
    lambda scene: [Account.objects.get(user=member_with(5)).pk],
    amount=5,
    reason="Lost",
)
admin_form("tournaments_tournament_act", lambda scene: [*event(scene), "fund"], chips=500, reason="A gift")
admin_form("regular_events")
admin_form("test_mail", lambda scene: confirmed(scene.user) and None)
admin_form("config_banner_add", **BANNER)
admin_form("config_banner_change", last(Banner), **BANNER)
admin_form("config_banner_changelist end_now", selecting(Banner))
admin_form("config_enquiry_change", last(Enquiry), answer="It is mended")
admin_form("config_enquiry_changelist close", selecting(Enquiry))
admin_form("tables_filteredword_add", word="zzword")
admin_form("tables_filteredword_change", last(FilteredWord), word="zzother")
admin_form("account_emailaddress_change", last(EmailAddress))
admin_form(
    "account_emailaddress_changelist make_verified",
    lambda scene: scene.fields.update(_selected_action=pending_address(scene).pk),
)
admin_form("auth_group_add", name="Helpers")
admin_form("auth_group_change", last(Group), name="Helpers")
for each in (FilteredWord, Group, SocialAccount, Authenticator):
    name = each._meta.label_lower.replace(".", "_")
    admin_form(f"{name}_delete", last(each), post="yes")
    admin_form(f"{name}_changelist delete_selected", selecting(each), post="yes")
