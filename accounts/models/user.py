"""The people who play: members, and guests who have only a session."""

from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import faces, levels, names
from accounts.plumbing.providers import ask_each
from accounts.plumbing.sockets import recheck_on_commit

# A change to any of these may end the right to an open socket, or to speak on it.
_STANDING = frozenset({"password", "is_active", "is_deleted", "break_until", "date_of_birth", "vip_until"})


class _NameKeyField(models.CharField):  # type: ignore[type-arg]
    """Follows `username` in `pre_save`, which unlike `save` also runs in a bulk insert."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, self.derive(model_instance.username))
        return str(super().pre_save(model_instance, add))

    def derive(self, name: str) -> str:
        return names.name_key(name)


class _NameShapeField(_NameKeyField):
    def derive(self, name: str) -> str:
        return names.name_shape(name)


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.name_key(username or ""))

    def members(self) -> models.QuerySet["User"]:
        """Open accounts: no guests, and nobody deleted, deactivated or banned."""
        return self.filter(is_guest=False, is_active=True, is_banned=False)

    def check_name_free(self, name: str, own_id: int | None = None) -> None:
        others = self.exclude(pk=own_id) if own_id else self.all()
        if others.filter(name_shape=names.name_shape(name)).exists():
            message = gettext("This name, or one that looks just like it, is taken.")
            raise ValidationError(message, code="taken")

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra_fields: Any
    ) -> "User":
        self.check_name_free(username)
        fields = {"is_staff": True, "is_superuser": True, **extra_fields}
        user = self.model(username=names.tidy_name(username), email=(email or "").lower(), **fields)
        user.set_password(password)
        with transaction.atomic():
            user.save()
            if user.email:
                # The operator typed it, perhaps before the site can send mail.
                addresses = user.emailaddress_set  # type: ignore[attr-defined, unused-ignore]
                addresses.create(email=user.email, primary=True, verified=True)
        return user


class User(auth.AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    username = models.CharField(_("name"), max_length=40, unique=True, validators=[names.check_spelling])
    name_key = _NameKeyField(max_length=80, unique=True, editable=False)
    name_shape = _NameShapeField(max_length=80, unique=True, editable=False)
    email = models.EmailField(_("email address"), blank=True, db_index=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    # When a member first came, if that was as a guest. `date_joined` is then the time of signing up.
    guest_since = models.DateTimeField(null=True, editable=False)
    is_deleted = models.BooleanField(_("deleted"), default=False)
    date_of_birth = models.DateField(_("date of birth"), null=True, blank=True)
    terms_accepted_at = models.DateTimeField(_("terms accepted"), null=True, blank=True)
    break_until = models.DateTimeField(_("on a break until"), null=True, blank=True)
    # A keyed hash of the address of a member who was deleted during a break, kept until the break ends.
    break_email = models.CharField(max_length=64, blank=True, editable=False, db_index=True)
    # These two follow the user's sanctions, so that the gate can let everybody else by without a query.
    is_banned = models.BooleanField(_("banned"), default=False, editable=False)
    suspended_until = models.DateTimeField(_("suspended until"), null=True, editable=False)
    last_seen = models.DateTimeField(_("last seen"), null=True, blank=True, db_index=True)
    vip_until = models.DateTimeField(_("VIP until"), null=True, blank=True)
    xp = models.PositiveIntegerField(_("XP"), default=0)
    face = models.CharField(_("face"), max_length=24, blank=True, default=faces.first_face, db_default="")
    # A guest's two names, which reserve nothing: a generated one, and one typed for private rooms.
    nickname = models.CharField(
        _("friendly name"), max_length=names.LONGEST, blank=True, default="", db_default=""
    )
    room_name = models.CharField(
        _("name in private rooms"), max_length=names.LONGEST, blank=True, default="", db_default=""
    )
    takes_treats = models.BooleanField(default=True, db_default=True)
    frame = models.SlugField(_("frame"), blank=True, db_index=False)
    felt = models.SlugField(_("felt"), blank=True, db_index=False)
    title = models.SlugField(_("title"), blank=True, db_index=False)
    language = models.CharField(_("language"), max_length=16, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        permissions = [("appoint_user", "Can appoint organisers and moderators")]
        indexes = [
            models.Index(fields=["date_joined"], name="user_joined"),
            models.Index(fields=["guest_since"], name="user_guest_since"),
            models.Index(fields=["id"], condition=models.Q(is_staff=True), name="user_staff"),
        ]

    def save(self, **options: Any) -> None:
        fields = options.get("update_fields")
        if fields is not None and "username" in fields:
            options["update_fields"] = {*fields, "name_key", "name_shape"}
        is_new = self._state.adding
        if not is_new and (fields is None or "username" in fields) and self._has_new_name():
            with transaction.atomic():
                # First, because tables are always locked before users.
                ask_each("ON_NAME_CHANGE", self, timezone.now())
                super().save(**options)
        else:
            super().save(**options)
        # Here, so that allauth, the admin and `changepassword` are all covered.
        if not is_new and (fields is None or _STANDING.intersection(fields)):
            recheck_on_commit(self.pk)

    def _has_new_name(self) -> bool:
        return User.objects.filter(pk=self.pk).exclude(username=self.username).exists()

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy_name(username) if isinstance(username, str) else username

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    @property
    def shown_name(self) -> str:
        """What other players call them."""
        return self.nickname or self.username

    @property
    def level(self) -> int:
        return levels.level_of(self.xp)

    @property
    def progress(self) -> levels.Progress:
        return levels.progress_of(self.xp)

    @property
    def must_pass_gate(self) -> bool:
        """True of an account that staff made, until its owner gives a date of birth and accepts the terms."""
        return not self.is_guest and (self.date_of_birth is None or self.terms_accepted_at is None)

    def is_vip(self, now: datetime) -> bool:
        return self.vip_until is not None and now < self.vip_until

    def is_shut_out(self, now: datetime) -> bool:
        return self.is_banned or (self.suspended_until is not None and now < self.suspended_until)

    def is_on_break(self, now: datetime) -> bool:
        return self.break_until is not None and now < self.break_until


class BreakAddress(models.Model):
    """A keyed hash of an address that a member has had during their break, kept until the break ends."""

    user = models.ForeignKey(User, models.CASCADE, related_name="break_addresses", db_index=False)
    digest = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="one_break_address")]

    def __str__(self) -> str:
        return f"An address of {self.user_id}"
