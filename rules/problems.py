"""The ways a request can be turned down. Each carries a sentence that a player can act on."""

from typing import ClassVar, NamedTuple


class Fault(NamedTuple):
    code: str
    detail: str
    attr: str | None = None


class Problem(Exception):
    status: ClassVar[int]

    def __init__(self, *faults: Fault) -> None:
        super().__init__(" ".join(fault.detail for fault in faults))
        self.faults = faults


class Invalid(Problem):
    """Malformed, out of range, or naming something that does not exist."""

    status = 400

    @classmethod
    def field(cls, attr: str | None, detail: str) -> "Invalid":
        return cls(Fault("invalid", detail, attr))


class Forbidden(Problem):
    """The caller can see the thing, but may not do this to it."""

    status = 403

    def __init__(self, detail: str) -> None:
        super().__init__(Fault("permission_denied", detail))


class Refusal(Problem):
    """Well formed, but the rules or the present state say no."""

    status = 409

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(Fault(code, detail))
        self.code = code


class TooLarge(Problem):
    status = 413

    @classmethod
    def file(cls, detail: str) -> "TooLarge":
        return cls(Fault("too_large", detail, "file"))

    @classmethod
    def body(cls) -> "TooLarge":
        detail = (
            "That is more than can be sent at once: 1 MB, "
            "or once you are signed in, 25 MB for an upload and 4 GB for a ZIP."
        )
        return cls(Fault("too_large", detail))


class TooOften(Problem):
    status = 429

    def __init__(self, detail: str, wait_seconds: int) -> None:
        super().__init__(Fault("throttled", detail))
        self.wait_seconds = wait_seconds
