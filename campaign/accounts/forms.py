from collections.abc import Callable

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from campaign.models import User
from campaign.models.accounts import username_key


class AccountForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}

    def clean_username(self) -> str:
        username = " ".join(self.cleaned_data["username"].split())
        if User.objects.filter(key=username_key(username)).exists():
            raise forms.ValidationError("Someone here already has that name.")
        return username


class SignUpForm(AccountForm):
    password = forms.CharField(
        strip=False,
        max_length=1000,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def sign_up(self, save: Callable[[User], object]) -> User | None:
        """The new user, or None with the form's errors saying why not."""
        if not self.is_valid():
            return None
        self.instance.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                save(self.instance)
        except IntegrityError:
            self.add_error("username", "Someone got there just before you. Try again.")
            return None
        return self.instance


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Failed sign-ins count against an account however its name is spelled."""
    return username_key((credentials or request.POST).get("username") or "")
