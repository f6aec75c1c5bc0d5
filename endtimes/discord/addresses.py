"""Which addresses may be posted to. One is matched whole and rebuilt from its parts, so it has one meaning."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

DISCORD = {f"https://{sub}{name}.com" for sub in ("", "ptb.", "canary.") for name in ("discord", "discordapp")}
USUAL_PORTS = {"http": 80, "https": 443}
LONGEST = 500

ORIGIN = re.compile(r"(https?)://([a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?", re.ASCII | re.I)
ADDRESS = re.compile(r"(?P<origin>\w+://[^/]+)(?P<path>(?:/[\w~-][\w.~-]*)+)/?(?:\?(?P<query>.+))?", re.ASCII)
DISCORD_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)")
PARAMETER = re.compile(r"thread_id=(\d{1,20})|wait=\w+", re.ASCII)

NOT_A_WEBHOOK = "That is not a webhook's address. In Discord, use Copy Webhook URL, and paste all of it."
NOT_ALLOWED = "Only Discord's addresses are allowed, and those that the administrator put in ENDTIMES_WEBHOOK_ORIGINS."


class BadAddress(ValueError):
    """Its message never repeats the address."""


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)  # without its query
    thread: str = ""

    @property
    def whole(self) -> str:
        return f"{self.url}?thread_id={self.thread}" if self.thread else self.url


def origin_of(text: str) -> str:
    """In the one spelling that origins are compared in."""
    if not (found := ORIGIN.fullmatch(text)):
        raise BadAddress(NOT_A_WEBHOOK)
    scheme, host = found[1].lower(), found[2].lower()
    port = int(found[3] or USUAL_PORTS[scheme])
    if not 0 < port < 2**16:
        raise BadAddress(NOT_A_WEBHOOK)
    return f"{scheme}://{host}" if port == USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def origins_in(listed: str) -> frozenset[str]:
    return frozenset(map(origin_of, listed.replace(",", " ").split()))


def parse(text: str, others: Collection[str]) -> Address:
    """`others` are the origins that are allowed besides Discord's."""
    if len(text) > LONGEST or not (found := ADDRESS.fullmatch(text)):
        raise BadAddress(NOT_A_WEBHOOK)
    origin, path, thread = origin_of(found["origin"]), found["path"], ""
    if origin in DISCORD:
        if not (webhook := DISCORD_PATH.fullmatch(path)):
            raise BadAddress(NOT_A_WEBHOOK)
        path = f"/api/v10{webhook[1]}"  # with no version, Discord answers as an old one does
    elif origin not in others:
        raise BadAddress(NOT_ALLOWED)
    for each in found["query"].split("&") if found["query"] else []:
        if not (parameter := PARAMETER.fullmatch(each)):
            raise BadAddress("After a webhook's address, only ?thread_id= and the thread's number may follow.")
        thread = parameter[1] or thread
    return Address(origin + path, thread)
