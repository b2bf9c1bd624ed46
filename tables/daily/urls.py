from django.urls import path

from tables.daily.views import days, lines, sharing, table

urlpatterns = [
    path("", days.day, name="daily"),
    path("tries/<slug:try_id>/", table.table, name="daily_table"),
    path("tries/<slug:try_id>/play/", table.play, name="daily_play"),
    path("results/<slug:try_id>/", sharing.result, name="daily_share"),
    path("<slug:day>/", days.day, name="daily_day"),
    path("<slug:day>/<slug:preset>/", days.deal, name="daily_deal"),
    path("<slug:day>/<slug:preset>/begin/", table.begin, name="daily_begin"),
    path("<slug:day>/<slug:preset>/lines/<slug:line>/", lines.replay, name="daily_replay"),
    path("<slug:day>/<slug:preset>/lines/<slug:line>/hand.json", lines.hand, name="daily_hand"),
    path("<slug:day>/<slug:preset>/lines/<slug:line>/record.json", lines.record, name="daily_record"),
    path("<slug:day>/<slug:preset>/lines/<slug:line>/findings.json", lines.findings, name="daily_findings"),
]
