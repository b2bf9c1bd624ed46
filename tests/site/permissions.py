"""Who may use each route, by its name or, where it has none, by its pattern. A new route needs a row here.

A route is open to somebody if a GET or a POST is answered with anything but 403, 404 or a redirect to
sign in or up. The organiser runs the tournament that the addresses name, and is no member of staff.
"""

EVERYBODY = frozenset({"visitor", "guest", "member", "organiser", "moderator", "admin"})
PLAYERS = EVERYBODY - {"visitor"}
MEMBERS = PLAYERS - {"guest"}
STAFF = frozenset({"moderator", "admin"})
ADMIN = frozenset({"admin"})
ORGANISER = frozenset({"organiser"})
NOBODY = frozenset()
# Only a superuser, whom Django lets through every check.
SUPERUSER = NOBODY


def rows(who, names):
    return dict.fromkeys(names.split(), who)


def admin_pages(model, *, view, add=NOBODY, delete=NOBODY):
    app = model.partition("_")[0]
    return {
        **rows(view, f"admin:{model}_changelist admin:{model}_change admin:{model}_history"),
        f"admin:{model}_add": add,
        f"admin:{model}_delete": delete,
        # It only redirects to the row's page.
        f"admin/{app}/{model.removeprefix(app + '_')}/<path:object_id>/": STAFF,
    }


WHO_MAY = {
    **rows(EVERYBODY, "lobby rules verify terms healthz javascript-catalog"),
    **rows(EVERYBODY, "contact set_language settings robots sitemap"),
    **rows(EVERYBODY, "guide rules_compare rules_glossary rules_34 rules_clocks rules_bots rules_chips"),
    **rows(EVERYBODY, "rules_leagues rules_fair_deal guidelines privacy support score_sheet rack_checker"),
    **rows(EVERYBODY, "offline offline_table offline_fallback offline_engine service_worker manifest"),
    **rows(EVERYBODY, "offline_sheet offline_rack offline_tools"),
    **rows(EVERYBODY, "lesson lesson_play"),
    **rows(EVERYBODY, "daily daily_day daily_deal daily_begin daily_share"),
    # The day that the addresses name is over, and the try is the reader's own.
    **rows(EVERYBODY, "daily_replay daily_hand daily_record"),
    **rows(PLAYERS, "daily_table daily_play daily_findings"),
    **rows(EVERYBODY, "rule_set_link play computer sit watch_company room_find room"),
    **rows(EVERYBODY, "table table_summary record fair watch"),
    **rows(EVERYBODY, "replay review replay_upload replay_upload_hand"),
    # The match that the addresses name is still being played.
    **rows(NOBODY, "replay_hand replay_share review_findings"),
    **rows(EVERYBODY, "profile leaderboards shop leagues league_group"),
    **rows(EVERYBODY, "tournaments tournament tournament_calendar tournament_standings tournament_news"),
    **rows(EVERYBODY, "guest account_login account_signup account_logout account_inactive"),
    **rows(EVERYBODY, "account_email_verification_sent account_confirm_email"),
    **rows(EVERYBODY, "account_reset_password account_reset_password_done"),
    **rows(EVERYBODY, "account_reset_password_from_key account_reset_password_from_key_done"),
    **rows(EVERYBODY, "socialaccount_login_cancelled socialaccount_login_error"),
    **rows(EVERYBODY, "accounts/social/login/cancelled/ accounts/social/login/error/"),
    **rows(EVERYBODY, "accounts/social/signup/ accounts/social/connections/"),
    # No account opens it: it asks for a token.
    "metrics": NOBODY,
    # It tells anybody but a member to stop asking.
    **rows(PLAYERS, "looks age_gate blocks block unblock standing appeal report_player"),
    **rows(MEMBERS, "own_account download_data take_break delete_account messages"),
    **rows(MEMBERS, "notifications notifications_answer push_off push_key"),
    "unsubscribe": EVERYBODY,
    **rows(MEMBERS, "friends befriend unfriend accept_invitation decline_invitation"),
    **rows(MEMBERS, "account_email account_change_password account_set_password account_reauthenticate"),
    **rows(MEMBERS, "account_request_reauthentication_code account_confirm_reauthentication_code"),
    **rows(MEMBERS, "socialaccount_connections mfa_index mfa_reauthenticate"),
    **rows(MEMBERS, "mfa_activate_totp mfa_deactivate_totp mfa_generate_recovery_codes"),
    **rows(MEMBERS, "mfa_view_recovery_codes mfa_download_recovery_codes"),
    **rows(MEMBERS, "wallet claim_bonus claim_refill buy_vip buy_item wear_item take_off_item"),
    **rows(MEMBERS, "join_friend play_with"),
    **rows(MEMBERS, "room_create rule_sets rule_set_save rule_set_delete leave_leagues join_leagues"),
    **rows(MEMBERS, "tournament_register tournament_check_in tournament_withdraw"),
    **rows(MEMBERS, "tournament_ask tournament_accept tournament_drop"),
    # The member sits in the room that the address names.
    "room_invite": frozenset({"member"}),
    # The organiser owns the club that the addresses name, which is open.
    **rows(EVERYBODY, "clubs club club_members club_link"),
    "club_report": PLAYERS,
    **rows(MEMBERS, "club_new club_join club_leave club_sit ask_to_organise"),
    **rows(ORGANISER, "club_edit club_wind_up club_announce club_take_down club_invite club_decide"),
    **rows(ORGANISER, "club_share club_poster club_revoke"),
    **rows(EVERYBODY, "tournament_tv tournament_tv_link club_events club_seasons season season_download"),
    **rows(ORGANISER, "club_event_new season_new season_edit season_end season_reopen"),
    **rows(ORGANISER, "tournament_tv_make tournament_tv_revoke tournament_open_check_in tournament_delay"),
    **rows(ORGANISER, "tournament_start tournament_desk_in tournament_desk_out"),
    "tournament_new": ORGANISER | ADMIN,
    **rows(ORGANISER, "tournament_edit tournament_desk tournament_rule"),
    **rows(ORGANISER, "tournament_add_organiser tournament_remove_organiser"),
    **rows(ORGANISER, "tournament_invitations tournament_invite tournament_revoke"),
    **rows(ORGANISER, "tiles_desk tiles_seat tiles_unseat tiles_finish tiles_print tiles_result"),
    **rows(ORGANISER, "tiles_accept tiles_dismiss tiles_players tiles_add tiles_player"),
    "tiles_link": MEMBERS,
    "tiles_card": EVERYBODY,
    # Steps in the middle of signing in or up. Two of them send a member on to the lobby.
    **rows(MEMBERS, "account_confirm_login_code mfa_authenticate"),
    "socialaccount_signup": NOBODY,
    # Google is not set up.
    **rows(NOBODY, "google_login google_callback google_login_by_token"),
    **rows(STAFF, "admin:index admin:login admin:logout admin:jsi18n admin:app_list admin:view_on_site"),
    **rows(STAFF, "admin:password_change admin:password_change_done"),
    **rows(NOBODY, "admin:autocomplete admin/(?P<url>.*)$"),
    **admin_pages("accounts_report", view=STAFF),
    "admin:accounts_report_next": STAFF,
    **admin_pages("accounts_sanction", view=STAFF, add=STAFF),
    **admin_pages("accounts_appeal", view=STAFF),
    **admin_pages("accounts_club", view=STAFF),
    **admin_pages("accounts_organiserrequest", view=ADMIN),
    **admin_pages("tables_table", view=STAFF),
    **admin_pages("tables_flag", view=STAFF),
    **admin_pages("tables_filteredword", view=ADMIN, add=ADMIN, delete=ADMIN),
    **admin_pages("accounts_staffact", view=ADMIN),
    **admin_pages("accounts_user", view=ADMIN, add=SUPERUSER),
    "admin:auth_user_password_change": SUPERUSER,
    **admin_pages("economy_tier", view=ADMIN),
    **admin_pages("economy_terms", view=ADMIN),
    **admin_pages("economy_account", view=ADMIN),
    **admin_pages("economy_entry", view=ADMIN),
    **rows(ADMIN, "admin:economy_account_correct admin:economy_supply_changelist"),
    **admin_pages("config_banner", view=ADMIN, add=ADMIN),
    **admin_pages("config_enquiry", view=ADMIN),
    **rows(ADMIN, "admin:test_mail admin:regular_events"),
    **admin_pages("tables_rewards", view=ADMIN),
    **admin_pages("leagues_week", view=ADMIN),
    **admin_pages("leagues_group", view=ADMIN),
    **admin_pages("leagues_membership", view=ADMIN),
    **admin_pages("tournaments_tournament", view=ADMIN),
    "admin:tournaments_tournament_act": ADMIN,
    **admin_pages("tournaments_entry", view=ADMIN),
    **admin_pages("tournaments_act", view=ADMIN),
    **admin_pages("auth_group", view=SUPERUSER),
    **admin_pages("account_emailaddress", view=SUPERUSER),
    **admin_pages("socialaccount_socialaccount", view=SUPERUSER),
    **admin_pages("mfa_authenticator", view=SUPERUSER),
}
