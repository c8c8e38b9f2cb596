from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode
from pydantic import Field

from campaign.models import Campaign, Membership, Role, User
from campaign.web.rates import PASSWORD_CHANGES
from rules.inputs import Input, Payload
from rules.problems import Forbidden, Invalid


def site_is_new() -> bool:
    return not User.objects.exists()


def setup_code() -> str:
    """Derived from the secret key, so that every process agrees on it. It opens a new site only."""
    return salted_hmac("blackfile.setup", "", algorithm="sha256").hexdigest()[:32]


def opens_setup(code: str) -> bool:
    return constant_time_compare(code, setup_code()) and site_is_new()


@transaction.atomic
def save_admin(user: User) -> None:
    """The first account runs the site, and any campaign that was waiting for it."""
    user.is_admin = True
    user.save()
    for campaign in Campaign.objects.filter(members=None):
        Membership.objects.create(campaign=campaign, user=user, role=Role.GM)


class PasswordChange(Input):
    old_password: str = Field(max_length=1000)
    new_password: str = Field(max_length=1000)


def change_password(user: User, payload: Payload) -> None:
    PASSWORD_CHANGES.spend(user.pk)
    change = payload.read(PasswordChange)
    twice = dict.fromkeys(("new_password1", "new_password2"), change.new_password)
    form = PasswordChangeForm(user, {"old_password": change.old_password, **twice})
    for field, errors in form.errors.items():
        raise Invalid.field(field.rstrip("12"), " ".join(map(str, errors)))
    form.save()


def all_accounts(admin: User) -> QuerySet[User]:
    if not admin.is_admin:
        raise Forbidden("Only the site's admin can do that.")
    return User.objects.order_by("key")


def account_for_admin(admin: User, user_id: str) -> User:
    return get_object_or_404(all_accounts(admin), pk=user_id)


def reset_path(user: User) -> str:
    """It stops working once the password changes, the user signs in, or three days pass."""
    encoded_id = urlsafe_base64_encode(user.pk.encode())
    return reverse("reset-password", args=[encoded_id, default_token_generator.make_token(user)])
