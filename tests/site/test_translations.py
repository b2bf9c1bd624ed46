"""Every word that a user reads is marked for translation, and has its Turkish."""

import ast
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import allauth
import pytest
from babel.messages.pofile import read_po
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets, get_fields_from_path, label_for_field
from django.template.loader import render_to_string
from django.urls import get_resolver, reverse
from django.utils import translation
from django.utils.html import strip_tags

from accounts.models import User
from config.local.processes import neutral_environment
from tests.accounts.people import member
from tests.config.commands import CHECKOUT

DOMAINS = ("django", "djangojs")
CATALOGUES = [("locale", "django"), ("locale", "djangojs"), ("library_locale", "django")]
SOURCES = "accounts config economy leagues rules_engine static tables templates tournaments".split()  # noqa: SIM905
PLACES = re.compile(r"%%|%\(\w+\)[sd]|%[sd]?|\{\w*\}|</?\w+")
NOT_SHOWN = re.compile(
    r"\{% (blocktranslate|comment|block (?:\w*class|\w*open))\b.*?\{% end(\1|block)\b.*?%\}", re.DOTALL
)
TAGS = re.compile(r"(\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\})+")
# Words that are the same in both languages.
NAMES = {"Istaka", "VIP", "SP", "XP", "ID", "id", "Enter", "Esc", "Shift", "Tab"}


def catalogue(folder, domain):
    with (folder / "tr" / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return {(each.context, each.id): each for each in read_po(file, abort_invalid=True) if each.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return set(PLACES.findall(text)) - {"%%"}


@pytest.mark.slow
@pytest.mark.parametrize("domain", DOMAINS)
def test_the_catalogue_has_every_marked_string_and_no_other(domain, tmp_path):
    for name in SOURCES:
        shutil.copytree(CHECKOUT / name, tmp_path / name, ignore=shutil.ignore_patterns("locale", "*.pyc"))
    (tmp_path / "locale").mkdir()
    environment = neutral_environment()
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, "-m", "django", "makemessages", "--locale=tr", f"--domain={domain}"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    marked, listed = (
        set(catalogue(tmp_path / "locale", domain)),
        set(catalogue(CHECKOUT / "config/locale", domain)),
    )
    assert len(marked) > 100
    assert marked == listed, "Run `make messages`, and translate what is new."


@pytest.mark.parametrize(("folder", "domain"), CATALOGUES)
def test_every_string_is_translated_with_the_same_places_and_tags(folder, domain):
    faults = [
        message.id
        for message in catalogue(CHECKOUT / "config" / folder, domain).values()
        for turkish in forms(message.string)
        if message.fuzzy or not turkish or places(turkish) != places(forms(message.id)[-1])
    ]
    assert faults == []


def marked_in_f_strings(source):
    values = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FormattedValue))
    calls = (node for value in values for node in ast.walk(value) if isinstance(node, ast.Call) and node.args)
    return [
        call.args[0].value
        for call in calls
        if re.fullmatch(r"_|\w*gettext\w*", ast.unparse(call.func)) and isinstance(call.args[0], ast.Constant)
    ]


def test_no_string_is_marked_inside_an_f_string_where_xgettext_cannot_see_it():
    assert marked_in_f_strings("""f"Istaka: {_('Hello')} {_(name)}" + _("Bye")""") == ["Hello"]
    files = (path for name in SOURCES for path in (CHECKOUT / name).rglob("*.py"))
    assert [text for path in files for text in marked_in_f_strings(path.read_text())] == []


class Words(HTMLParser):
    """The words that a page shows or reads out."""

    SPOKEN = ("alt", "aria-label", "placeholder", "title")

    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in self.SPOKEN:
                self.handle_data(value or "")

    def handle_data(self, data):
        self.found += [word for word in re.findall(r"[^\W\d_]{2,}", data) if word not in NAMES]


def unmarked_words(source):
    words = Words()
    words.feed(TAGS.sub("_", NOT_SHOWN.sub(" ", source)))
    words.close()
    return words.found


def test_no_template_has_unmarked_words():
    sample = '<a title="Go">Home {% blocktranslate %}Marked{% endblocktranslate %} {{ name }}</a>'
    assert unmarked_words(sample) == ["Go", "Home"]
    found = {
        path.relative_to(CHECKOUT).as_posix(): words
        for path in (CHECKOUT / "templates").rglob("*")
        # allauth's elements choose their own tag, which a parser of HTML cannot follow.
        if path.is_file() and path.parent.name != "elements" and (words := unmarked_words(path.read_text()))
    }
    assert found == {}


def admin_labels(model, pages):
    names = [*pages.list_display, *pages.readonly_fields, *flatten_fieldsets(pages.fieldsets or [])]
    names += flatten_fieldsets([("", {"fields": pages.fields or []})])
    labels = [label_for_field(name, model, pages) for name in names]
    filters = [name for name in pages.list_filter if isinstance(name, str)]
    labels += [get_fields_from_path(model, name)[-1].verbose_name for name in filters]
    return [str(label) for label in (model._meta.app_config.verbose_name, model._meta.verbose_name, *labels)]


def test_the_admins_labels_are_translated():
    english = []
    for model, pages in admin.site._registry.items():
        if model._meta.app_label in SOURCES:
            with translation.override("en"):
                labels = admin_labels(model, pages)
            with translation.override("tr"):
                pairs = zip(labels, admin_labels(model, pages), strict=True)
            english += [(model.__name__, label) for label, turkish in pairs if label == turkish]
    assert [(name, label) for name, label in english if label not in NAMES] == []


BAD = {"login": "x", "username": "x", "email": "x", "password": "x", "password1": "1", "password2": "2"}
# These speak to the reader and another player together.
TWO_PEOPLE = {
    "arkadaşsınız",
    "içinizden",
    "hanginiz",
    "ikinize",
    "oturmazsınız",
    "puanınız",
    "oturmanızı",
    "ikinizi",
}
# "Parola", "siz", and the endings of the polite plural.
OTHER_VOICE = re.compile(
    r"(?i)\b(?!yalnız|henüz|deniz|öniz|üzgün|organiz)(?:parola\w*|(?<!')siz(?:in|e|i)?\b|\w+n[ıiuü]z\w*|(?:gir|tıklay|seç|deney)[ıi]n\b)"
)


@pytest.mark.parametrize(("folder", "domain"), CATALOGUES)
def test_the_turkish_has_one_voice(folder, domain):
    assert OTHER_VOICE.findall("Parola girin, şifrenizi size yalnız söyleriz") == [
        "Parola",
        "girin",
        "şifrenizi",
        "size",
    ]
    strays = [
        (turkish, word)
        for message in catalogue(CHECKOUT / "config" / folder, domain).values()
        for turkish in forms(message.string)
        for word in OTHER_VOICE.findall(PLACES.sub("", turkish))
        if word not in TWO_PEOPLE
    ]
    assert strays == []


@pytest.mark.parametrize("signed_in", [False, True])
def test_allauths_pages_speak_in_that_voice(db, client, signed_in):
    client.cookies["django_language"] = "tr"
    names = [
        name
        for name, (ways, *_) in get_resolver().reverse_dict.items()
        if str(name).startswith(("account_", "mfa_", "socialaccount_")) and not ways[0][1]
    ]
    user = member() if signed_in else None
    shown = ""
    for name in names:
        if user:
            client.force_login(user)
        for answer in (client.get(reverse(name), follow=True), client.post(reverse(name), BAD, follow=True)):
            shown += strip_tags(answer.content.decode())
    assert "şifre" in shown.lower()
    assert set(OTHER_VOICE.findall(shown)) == set()


def test_allauths_mail_speaks_in_that_voice():
    folder = Path(allauth.__file__).parent / "templates"
    names = [path.relative_to(folder).as_posix() for path in folder.glob("*/email/*.txt")]
    with translation.override("tr"):
        mail = [
            render_to_string(name, {"user": User()})
            for name in names
            if "_code_" not in name and "webauthn" not in name
        ]
    assert len(mail) > 20
    assert set(OTHER_VOICE.findall(" ".join(mail))) == set()
