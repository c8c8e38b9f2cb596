import logging
import re

# An error's message may quote an address, and some addresses are credentials.
CREDENTIAL = re.compile(
    r"(/(?:join|invites|setup|calendar)/|/reset/\w+/|/webhooks/[0-9]+/|\bbf_)[\w-]+"
    r"|(://[^/\s:@]*:)[^/\s]+(?=@)"
)


class WithoutCredentials(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return CREDENTIAL.sub(_masked, super().format(record))


def _masked(found: re.Match[str]) -> str:
    is_source_file = found.string.startswith(".py", found.end())
    return found[0] if is_source_file else f"{found[1] or found[2]}***"
