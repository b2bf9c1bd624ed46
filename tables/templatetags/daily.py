from django import template

from tables.daily import scores

register = template.Library()
register.filter("score", scores.in_words)
register.filter("against_par", scores.against_par)
