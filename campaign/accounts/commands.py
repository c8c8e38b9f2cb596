import secrets

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaign.models import ApiToken, Campaign, Membership, Role, User
from rules.problems import Forbidden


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


def issue_token(user: User) -> str:
    secret = f"bf_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=ApiToken.digest_of(secret))
    return secret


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
