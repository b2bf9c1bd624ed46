"""What a table, an event or a rule set has that differs from the usual."""

from typing import Any

from django import template

from tables.choosing.choice import Choice, Ruled

register = template.Library()


@register.filter
def choice_of(row: Ruled) -> Choice:
    return Choice.of(row)


@register.inclusion_tag("tables/choosing/words.html")
def rule_words(row: Ruled) -> dict[str, Any]:
    return {"choice": Choice.of(row)}


@register.inclusion_tag("tables/choosing/differences.html")
def rule_differences(row: Ruled) -> dict[str, Any]:
    return {"choice": Choice.of(row)}
