"""A POST repeated with the same `Idempotency-Key` acts once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from itertools import chain
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.models import StoredReply, User
from rules.problems import Invalid, Refusal

KEY_LIFETIME = timedelta(days=1)
LONGEST_KEY = 255
REPLAYED_HEADERS = ("Content-Type", "Location", "HX-Retarget")


ResponseT = TypeVar("ResponseT", bound=HttpResponse)


def holding_a_credential(response: ResponseT) -> ResponseT:
    response.holds_credential = True  # type: ignore[attr-defined]
    return response


def once(request: HttpRequest, user: User, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """The key is claimed in the transaction that does the work, so a refusal frees it again,
    and a simultaneous repeat waits on it and then finds the reply."""
    key = request.headers.get("Idempotency-Key")
    if not key or request.method != "POST":
        return respond()
    if len(key) > LONGEST_KEY:
        raise Invalid.field(None, f"An Idempotency-Key has at most {LONGEST_KEY} characters.")
    claim = StoredReply(
        digest=_digest([user.pk.encode(), key.encode()]),
        user=user,
        fingerprint=_digest(chain([request.get_full_path().encode()], _content(request))),
    )
    try:
        with transaction.atomic():
            claim.save(force_insert=True)
            response = respond()
            if response.status_code >= HTTPStatus.BAD_REQUEST:
                transaction.set_rollback(True)
                return response
            claim.status = response.status_code
            claim.headers = {name: response[name] for name in REPLAYED_HEADERS if name in response}
            claim.body = None if hasattr(response, "holds_credential") else response.content
            claim.save(force_update=True)
            return response
    except IntegrityError:
        if not claim._state.adding:
            raise
    stored = _unexpired().filter(pk=claim.digest).first()
    if stored is None:
        expire_keys()
        return once(request, user, respond)
    return _replayed(stored, claim.fingerprint, respond)


def _content(request: HttpRequest) -> Iterator[bytes]:
    if not request.headers.get("Content-Type", "").startswith("multipart/form-data"):
        yield request.body
        return
    # A retry has a new boundary, so it is the parts that are compared.
    yield request.POST.urlencode().encode()
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            yield str(upload.name).encode()
            yield from upload.chunks()
            upload.seek(0)


def _replayed(
    stored: StoredReply, fingerprint: str, respond: Callable[[], HttpResponse]
) -> HttpResponse:
    if stored.fingerprint != fingerprint:
        raise Refusal("key_reused", "That Idempotency-Key was used for a different request.")
    if stored.body is not None:
        return HttpResponse(bytes(stored.body), status=stored.status, headers=stored.headers)
    # Whoever has lost the right to ask is told just what they would be without the key.
    with suppress(Invalid, Refusal), transaction.atomic():
        respond()
        transaction.set_rollback(True)
    raise Refusal("already_done", "That has been done, and its reply cannot be shown again.")


def _digest(parts: Iterable[bytes]) -> str:
    """Keyed, since a body may hold a password."""
    digest = salted_hmac("blackfile.idempotency", "", algorithm="sha256")
    for part in parts:
        digest.update(part + b"\n")
    return digest.hexdigest()


def _unexpired() -> QuerySet[StoredReply]:
    return StoredReply.objects.filter(created_at__gte=timezone.now() - KEY_LIFETIME)


def forget_replies(user_id: str) -> None:
    """For someone who has lost access to something that a stored reply might show."""
    StoredReply.objects.filter(user=user_id).update(body=None)


def expire_keys() -> None:
    StoredReply.objects.filter(created_at__lt=timezone.now() - KEY_LIFETIME).delete()
