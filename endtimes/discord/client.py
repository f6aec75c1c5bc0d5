"""Requests to a webhook, and what its answers mean: https://discord.com/developers/docs/resources/webhook"""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib.metadata import version
from ssl import SSLContext
from typing import Any

import httpx
import msgspec

from endtimes.discord.addresses import Address
from endtimes.discord.messages import Message
from sheets.models import Picture

PATIENCE = httpx.Timeout(12, connect=5)  # seconds. Stopping the server waits for a request that is under way.
LONGEST_WAIT = 24 * 3600
SUPPRESS_EMBEDS = 1 << 2
MESSAGE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)

UNKNOWN_WEBHOOK = 10015
HOPELESS = {  # by the code in Discord's answer
    10003: "Discord no longer knows the channel or thread.",
    UNKNOWN_WEBHOOK: "Discord no longer knows the webhook. It was probably deleted there.",
    220001: "The webhook is a forum's. Add ?thread_id= and the number of one of its posts to the address.",
}


class Outcome(Enum):
    DONE = auto()
    REFUSED = auto()  # this message will never be taken, but the next may be
    LIMITED = auto()
    FAILED = auto()  # worth trying again
    DEAD = auto()


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    problem: str = ""  # always in our words: the library's or the server's might repeat the address
    message: str = ""  # the id of the one that now stands
    wait: float = 0  # seconds before the next request
    everywhere: bool = False  # the wait is for all webhooks


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()


def connect() -> httpx.Client:
    headers = {"User-Agent": f"Endtimes/{version('endtimes')}"}
    return httpx.Client(
        headers=headers, timeout=PATIENCE, follow_redirects=False, trust_env=False, verify=_certificates()
    )


def send(client: httpx.Client, address: Address, message: Message | None, replacing: str = "") -> Answer:
    """Post a message, or put it in place of the one with that id. None deletes that one."""
    method = "POST" if not replacing else "PATCH" if message else "DELETE"
    url = f"{address.url}/messages/{replacing}" if replacing else address.url
    query = ({} if replacing else {"wait": "true"}) | ({"thread_id": address.thread} if address.thread else {})
    try:
        return _read(client.request(method, url, params=query, **(_body(message) if message else {})), replacing)
    except httpx.HTTPError as error:
        if isinstance(error, httpx.ReadTimeout) and not replacing:  # to try again might post it twice
            return Answer(Outcome.DONE, "Discord did not confirm a post. It may be missing, and no undo can delete it.")
        return Answer(Outcome.FAILED, "Discord cannot be reached.")


def _body(message: Message) -> dict[str, Any]:
    names = [f"picture-{place}.webp" for place, _ in enumerate(message.pictures, 1)]
    payload = {
        "content": message.content,
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
        "attachments": [{"id": n, "filename": name} for n, name in enumerate(names)],
    }
    files = {
        f"files[{n}]": (names[n], bytes(Picture.objects.get(pk=picture).content), Picture.CONTENT_TYPE)
        for n, picture in enumerate(message.pictures)
    }
    return (
        {"data": {"payload_json": msgspec.json.encode(payload).decode()}, "files": files}
        if files
        else {"json": payload}
    )


def _read(response: httpx.Response, replacing: str) -> Answer:
    status, headers, body = response.status_code, response.headers, {}
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        body = msgspec.json.decode(response.content, type=dict[str, Any])
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if headers.get("X-RateLimit-Remaining") == "0" else 0
    if response.is_success:
        id = replacing or str(body.get("id", ""))
        return Answer(Outcome.DONE, message=id if MESSAGE_ID.fullmatch(id) else "", wait=wait)
    if status == 429:
        wait = max(wait, _seconds(body.get("retry_after")), _seconds(headers.get("Retry-After")))
        return Answer(Outcome.LIMITED, wait=wait or 5, everywhere=body.get("global") is True)
    if isinstance(code := body.get("code"), int) and code in HOPELESS:
        return Answer(Outcome.DEAD, HOPELESS[code])
    if status == 404 and replacing:  # someone has deleted it in Discord
        return Answer(Outcome.DONE, wait=wait)
    if status in (401, 403, 404):
        return Answer(Outcome.DEAD, f"Discord does not accept the webhook's address ({status}).")
    if status < 400:
        return Answer(Outcome.DEAD, f"The address leads on to another ({status}), and no redirect is followed.")
    if status == 408 or (status >= 500 and status != 501):
        wait = max(wait, _seconds(headers.get("Retry-After")))
        return Answer(Outcome.FAILED, f"Discord is having trouble ({status}).", wait=wait)
    what = "to change or delete a post" if replacing else "a post, which was left out"
    return Answer(Outcome.REFUSED, f"Discord refused {what} ({status}).", wait=wait)


def _seconds(given: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        return min(max(0, float(given)), LONGEST_WAIT)
    return 0
