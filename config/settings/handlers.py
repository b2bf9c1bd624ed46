"""How the apps hear of each other, and of the time.

An app imports only those below it. It reaches a higher one through the functions named here.
"""

# Called with (user, now), inside the transaction.
ON_MEMBER_JOINED = ["economy.members.welcome"]
ON_WITHDRAWAL = [
    "tables.seats.people.hold_still",
    "tournaments.entry.members.withdraw",
    "tables.seats.people.leave_all",
]
ON_STAKE_BAR = [
    "tables.seats.people.hold_still",
    "tournaments.entry.members.withdraw_from_paid",
    "tables.desk.members.leave_staked_tables",
]
ON_ERASURE = [
    "tournaments.entry.members.erase",
    "tournaments.tiles.links.erase",
    "leagues.members.erase",
    "tables.seats.people.erase",
    "tables.careers.members.erase",
    "tables.talk.members.erase",
    "tables.fairplay.members.erase",
    "tables.review.members.erase",
    "tables.daily.members.erase",
    "tables.choosing.saved.erase",
    "accounts.clubs.people.erase",
    "economy.members.erase",
    "config.ops.contact.enquiries.erase",
    "accounts.reach.members.erase",
    "accounts.mail.erase",
    "accounts.moderation.members.erase",
]
# Called before a new name or face, a deletion, a ban or its end is stored:
# `user` is as it will be, its row as it was.
ON_NAME_CHANGE = [
    "tables.desk.members.show_name",
    "tables.daily.members.follow_ban",
    "tournaments.entry.members.show_name",
    "accounts.clubs.people.step_down",
    "accounts.notices.follow_name",
]
# Called with (blocker, blocked, now), before either user's row is locked.
ON_BLOCK = ["tables.seats.people.part", "accounts.clubs.people.part", "accounts.notices.part"]
# Called with a name that somebody asks for. Each raises `ValidationError` to refuse it.
NAME_CHECKS = ["tables.talk.names.check_decent"]
# The same for a text that others will read, such as a club's announcement.
TEXT_CHECKS = ["tables.talk.names.check_text"]
# Called with (user, now). Until the transaction ends they take no seat, and no ban or block begins.
HOLD_PLAYER = ["tables.seats.people.hold_still"]
# Called with (user, now) before a player sits with other people. Each returns why not, or an empty text.
SITTING_CHECKS = ["tournaments.entry.members.why_not_sit", "tables.seats.walkouts.why_not_sit"]
# Called with the time before a running table takes a stake or deals. Each returns why not, or an empty text.
DEALING_CHECKS = ["config.ops.banners.maintenance.why_not_deal"]
# Called with (result, now) after `istaka audit`.
ON_AUDIT = ["config.ops.alerts.audits.record"]
# Called with (table, now) once a match has finished or been voided; see `tables.store.outbox`.
ON_MATCH_ENDED = [
    "tournaments.running.results.match_ended",
    "leagues.results.match_ended",
    "tables.fairplay.results.match_ended",
]
# The sections of a member's download. Each is called with the user, and returns a value for JSON.
DATA_EXPORTS = {
    "matches": "tables.seats.people.export",
    "careers": "tables.careers.members.export",
    "chat": "tables.talk.members.export",
    "treats": "tables.talk.members.export_treats",
    "reviews": "tables.review.members.export",
    "daily": "tables.daily.members.export",
    "rule_sets": "tables.choosing.saved.export",
    "chips": "economy.members.export",
    "leagues": "leagues.members.export",
    "tournaments": "tournaments.entry.members.export",
    "real_tiles": "tournaments.tiles.links.export",
    "clubs": "accounts.clubs.people.export",
    "notifications": "accounts.reach.members.export",
    "moderation": "accounts.moderation.members.export",
    "contact": "config.ops.contact.enquiries.export",
}
# For each kind of call by push or mail. Each takes (readers, now), and yields `accounts.reach` occasions.
CALL_FINDERS = {
    "check_in": "tournaments.event.calls.check_in",
    "round": "tournaments.event.calls.round_starting",
    "table": "tables.lobby.calls.table_opened",
    "league": "leagues.calls.week_ending",
}
# Called with (call, now) when its mail's turn comes. It returns the message, or None to drop it.
WRITE_CALL = ["accounts.reach.letters.write"]
# What the guides at /rules/ say of the apps above them. Each is called with nothing.
GUIDE_FIGURES = {"leagues": "leagues.guide.figures"}
# Each takes (user, now), and gives the `accounts.moderation.reports.Heard` that the user may still report.
LATELY_HEARD = ["tables.talk.evidence.lately_heard"]
# Each takes (user, now), and gives the ids of those whom the user has lately played with, the latest first.
LATELY_MET = ["tables.seats.acquaintances.lately_met"]
# Each takes a report, and returns a section of its page in the admin, or an empty text.
REPORT_EVIDENCE = [
    "accounts.clubs.oversight.evidence",
    "tables.desk.evidence.chat",
    "tables.desk.evidence.match",
    "tables.desk.evidence.career",
]
# Each takes a user's id, or None for everybody, and gives `economy.escrow.Claim`s.
ESCROW_CLAIMS = ["tables.play.stakes.claims", "tournaments.entry.members.claims"]
# Each takes (request, now), and gives HTML or an empty text: a tile high in the lobby, or a card below.
LOBBY_TILES = ["tables.daily.views.tile.tile", "tournaments.views.tile.next_event"]
LOBBY_SECTIONS = ["tournaments.views.club_cards.in_the_lobby", "tables.clubs.listing.lobby_section"]
# Each takes (request, club, now), and gives a card of the club's page or an empty text.
CLUB_SECTIONS = ["tables.clubs.listing.club_section", "tournaments.views.club_cards.on_its_page"]
# Called with (club, user, now) once a member has left or been removed, and with (club, now) once it is shut.
ON_CLUB_LEFT = ["tournaments.entry.members.leave_club", "tables.clubs.rooms.show_out"]
ON_CLUB_SHUT = [
    "tournaments.tiles.names.forget_all",
    "tournaments.running.clubs.shut",
    "tables.clubs.rooms.empty",
]
# Called with (club, now) once outsiders may no longer see it.
ON_CLUB_HIDDEN = ["tables.clubs.rooms.recheck_spectators"]
# Called with (link, user, now) once a member has come by a club's link. Each returns a text for them.
ON_CLUB_LINK = ["tournaments.running.clubs.arrive"]
# Each takes (request, now), and gives HTML for the admin's first page: a link in its top row, or a section.
ADMIN_TILES = ["config.ops.contact.admin.tile", "config.ops.banners.admin.tile"]
ADMIN_SECTIONS = [
    "config.ops.alerts.page.section",
    "config.ops.banners.admin.section",
    "config.ops.launch.page.section",
    "tournaments.views.regulars.section",
    "config.ops.dashboard.page.section",
]
# The views to which those sections post, by their names in the admin. Each checks its own right.
ADMIN_VIEWS = {
    "test_mail": "config.ops.launch.page.send_test_mail",
    "regular_events": "tournaments.views.regulars.set_up",
}
# The `accounts.parts.Part`s that an open page may follow, by the first word of their names.
PAGE_PARTS = {
    "inbox": "accounts.social.inbox.PART",
    "banner": "config.ops.banners.board.PART",
    "summons": "accounts.notices.SUMMONS",
    "mail": "accounts.views.mail_state.PART",
    "lobby": "tables.lobby.hall.listing.PART",
    "crowd": "tables.lobby.hall.crowd.PART",
    "friends": "tables.lobby.hall.friends.PART",
    "clubs": "tables.clubs.listing.LOBBY",
    "clubrooms": "tables.clubs.listing.ROOMS",
    "clubnews": "accounts.clubs.live.NEWS",
    "clubpeople": "accounts.clubs.live.PRESENCE",
    "review": "tables.review.progress.PART",
    "league": "leagues.own_week.PART",
    "event": "tournaments.views.live.EVENT",
    "news": "tournaments.views.live.NEWS",
    "desk": "tournaments.views.evening.DESK",
    "tv": "tournaments.views.tv.TV",
    "tv-link": "tournaments.views.tv.BY_LINK",
    "tiles": "tournaments.tiles.views.desk.PART",
    "card": "tournaments.tiles.views.totals.PART",
}

# The most urgent comes first.
_EACH_SECOND = [
    "tournaments.tasks.advance",
    "tables.tasks.deliver_outbox",
    "tables.review.tasks.review_hands",
]

CELERY_BEAT_SCHEDULE = {
    "sweep-tables": {"task": "tables.tasks.sweep", "schedule": 0.5},
    "send-mail": {"task": "accounts.tasks.send_mail", "schedule": 2},
    "find-calls": {
        "task": "accounts.tasks.find_calls",
        "args": ["round", "check_in", "table"],
        "schedule": 3,
    },
    "find-league-calls": {"task": "accounts.tasks.find_calls", "args": ["league"], "schedule": 60},
    "send-pushes": {"task": "accounts.tasks.send_pushes", "schedule": 2},
    "each-second": {"task": "config.tasks.run_in_turn", "args": _EACH_SECOND, "schedule": 1},
    "pack-matches": {"task": "tables.tasks.pack_matches", "schedule": 2},
    "roll-leagues-over": {"task": "leagues.tasks.roll_over", "schedule": 60},
    "keep-watch": {"task": "config.tasks.keep_watch", "schedule": 60},
    "sum-figures": {"task": "config.tasks.sum_figures", "schedule": 10},
    "audit-daily": {"task": "config.tasks.audit_ledger", "schedule": 600},
    "make-daily-deals": {"task": "tables.daily.tasks.make_deals", "schedule": 60},
    "tidy-up-accounts": {"task": "accounts.tasks.tidy_up", "schedule": 600},
    "delete-old-chat": {"task": "tables.talk.tasks.delete_old_chat", "schedule": 3600},
    "raise-fair-play-flags": {"task": "tables.fairplay.tasks.raise_flags", "schedule": 10},
}
