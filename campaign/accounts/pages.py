from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST

from campaign.accounts import commands
from campaign.accounts.forms import SignInForm, SignUpForm, attempted_name
from campaign.models import User
from campaign.web.pages import PageRequest, asks_then_acts, dialog, public_url
from campaign.web.rates import NAMES_TRIED, PASSWORD_CHANGES, address_of
from rules.problems import Refusal


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])


@login_not_required
@sensitive_post_parameters()
@asks_then_acts
def setup(request: HttpRequest, code: str) -> HttpResponse:
    if not commands.opens_setup(code):
        raise Refusal("already_set_up", "This set-up link is not valid, or has been used.")
    form = SignUpForm(request.POST or None)
    if admin := form.sign_up(commands.save_admin):
        sign_in_as(request, admin)
        messages.success(request, "You are this site's admin.")
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    extra_context = {"site_is_new": commands.site_is_new}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Guesses at one name are limited apart from this, by django-axes.
        NAMES_TRIED.spend_if_new(address_of(request), attempted_name(request, None))
        return super().post(request, *args, **kwargs)


class Account(SuccessMessageMixin, auth_views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/account.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are signed out."

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        # Most people come here for something else.
        del form.fields["old_password"].widget.attrs["autofocus"]
        return form

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        PASSWORD_CHANGES.spend(str(request.user.pk))
        return super().post(request, *args, **kwargs)


class ResetPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset_password.html"
    post_reset_login = True
    post_reset_login_backend = settings.AUTHENTICATION_BACKENDS[-1]
    success_url = reverse_lazy("home")
    success_message = "Your new password is set."


@require_GET
def accounts(request: PageRequest) -> HttpResponse:
    context = {"accounts": commands.all_accounts(request.user)}
    return render(request, "accounts/accounts.html", context)


@require_POST
def reset_link(request: PageRequest, user_id: str) -> HttpResponse:
    account = commands.account_for_admin(request.user, user_id)
    url = public_url(request, commands.reset_path(account))
    return dialog(
        request, f"Reset link for {account}", templates=["accounts/reset_link.html"], url=url
    )
