"""The admin's view of the books: terms to edit, a ledger to read, corrections, and the supply by day."""

import secrets
from datetime import date, datetime

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.validators import MinValueValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin_lists.base import FixedRows, OneRow, ReadOnly, SearchesNames
from accounts.models import User
from economy import ledger, supply, wallets
from economy.models import MAX_AMOUNT, Account, Entry, Supply, Terms, Tier

__all__ = ["FixedRows", "ReadOnly"]

SUPPLY_DAYS = 30


@admin.register(Tier)
class TierAdmin(FixedRows):
    list_display = ["slug", "stake", "min_account_days", "min_members", "bot_level", "is_open"]
    list_filter = ["is_open"]
    search_fields = ["slug"]
    readonly_fields = ["slug"]


@admin.register(Terms)
class TermsAdmin(OneRow):
    fieldsets = [
        (_("Gifts"), {"fields": ["welcome_chips", "daily_bonus", "streak_step", "streak_days"]}),
        (_("Refill"), {"fields": ["refill", "refills_per_day"]}),
        (_("Tables"), {"fields": ["fee_percent", "vip_fee_percent", "bot_winnings_limit", "treat_price"]}),
        (_("VIP"), {"fields": ["vip_price", "vip_days"]}),
    ]


class CorrectionForm(forms.Form):
    ticket = forms.RegexField(r"\A[0-9a-f]{32}\Z", widget=forms.HiddenInput)
    amount = forms.IntegerField(
        label=_("Chips"),
        min_value=-MAX_AMOUNT,
        max_value=MAX_AMOUNT,
        help_text=_("A negative number takes chips away."),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=300,
        widget=forms.TextInput(attrs={"size": 60}),
        help_text=_("The member reads this in their wallet, and it can never be edited."),
    )

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError(_("A correction of 0 would change nothing."))
        return amount


@admin.register(Account)
class AccountAdmin(ReadOnly, SearchesNames):
    list_display = ["name", "kind", "user", "balance", "history"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["name__contains"]
    people = ["user"]
    search_help_text = _("A member's name, or an account's.")
    fields = ["name", "kind", "user", "link", "balance", "history"]
    ordering = ["-pk"]
    change_form_template = "admin/economy/account.html"

    @admin.display(description=_("entries"))
    def history(self, account: Account) -> str:
        page = reverse("admin:economy_entry_changelist")
        return format_html('<a href="{}?account={}">{}</a>', page, account.pk, _("Entries"))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.correct)
        return [path("<int:pk>/correct/", view, name="economy_account_correct"), *super().get_urls()]

    def correct(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.has_perm("economy.correct_wallet"):
            raise PermissionDenied
        wallet = get_object_or_404(Account, pk=pk, kind=Account.Kind.WALLET)
        sent = request.POST if request.method == "POST" else None
        form = CorrectionForm(sent, initial={"ticket": secrets.token_hex(16)})
        if form.is_valid() and self._apply(request, wallet, form):
            self.message_user(request, gettext("The correction is in the ledger."))
            return redirect("admin:economy_account_change", pk)
        title = gettext("Correct the wallet of %(name)s") % {"name": wallet.user}
        context = self.admin_site.each_context(request) | {"title": title, "wallet": wallet, "form": form}
        return TemplateResponse(request, "admin/economy/correction.html", context)

    def _apply(self, request: HttpRequest, wallet: Account, form: CorrectionForm) -> bool:
        assert wallet.user_id is not None
        assert request.user.pk is not None
        amount, reason, ticket = (form.cleaned_data[name] for name in ("amount", "reason", "ticket"))
        key, now = f"correction:{ticket}", timezone.now()
        try:
            if wallets.correct(wallet.user_id, amount, reason, request.user.pk, key=key, now=now):
                self.log_change(request, wallet, f"{amount:+}: {reason}")
        except ledger.NotEnoughChips:
            form.add_error("amount", gettext("A wallet cannot go below zero."))
        except ledger.Declined as refusal:
            form.add_error(None, str(refusal))
        except ledger.KeyReused:
            form.add_error(None, gettext("This form has already made a correction. Open a new one."))
        return not form.errors


@admin.register(Entry)
class EntryAdmin(ReadOnly, SearchesNames):
    list_display = [
        "id",
        "time",
        "kind",
        "account",
        "member",
        "amount",
        "balance",
        "note",
    ]
    list_filter = ["transfer__kind", "account__kind", "transfer__day"]
    list_select_related = ["transfer__author", "account__user"]
    search_fields = ["transfer__key__exact", "account__name__exact"]
    people = ["account__user"]
    search_help_text = _("A member's name, the whole key of a transfer, or the whole name of an account.")
    fields = ["transfer", "account", "amount", "fee", "balance", "note"]
    ordering = ["-pk"]

    @admin.display(description=_("time"))
    def time(self, entry: Entry) -> datetime:
        return entry.transfer.at

    @admin.display(description=_("kind"))
    def kind(self, entry: Entry) -> str:
        return entry.transfer.get_kind_display()

    @admin.display(description=_("member"))
    def member(self, entry: Entry) -> User | None:
        return entry.account.user

    @admin.display(description=_("note"))
    def note(self, entry: Entry) -> str:
        transfer = entry.transfer
        return f"{transfer.note} ({transfer.author})" if transfer.author else transfer.note or transfer.link


class SupplyForm(forms.Form):
    until = forms.DateField(
        label=_("The 30 days up to"),
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1))],
        widget=forms.DateInput(attrs={"type": "date"}),
    )


@admin.register(Supply)
class SupplyAdmin(ReadOnly):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.by_day), name="economy_supply_changelist")]

    def by_day(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = SupplyForm(request.GET)
        last = (form.is_valid() and form.cleaned_data["until"]) or ledger.site_day(timezone.now())
        context = {"title": gettext("Chips by day"), "form": form, "days": supply.by_day(last, SUPPLY_DAYS)}
        return TemplateResponse(
            request, "admin/economy/supply.html", self.admin_site.each_context(request) | context
        )
