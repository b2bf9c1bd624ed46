"""The admin's page of the word filter. Chat has no page: staff read it only beside a report."""

from django.contrib import admin

from tables.models.talk import FilteredWord


@admin.register(FilteredWord)
class FilteredWordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["word", "scope"]
    list_filter = ["scope"]
    search_fields = ["word"]
    radio_fields = {"scope": admin.VERTICAL}
