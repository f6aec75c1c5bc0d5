"""How far a request's export or import has come, kept where its sender can ask from any worker.

It is kept in a file, and not in the database: an export must work while that takes no writes.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

from django.core.cache import caches
from rest_framework.exceptions import APIException

from campaigns.progress import Progress
from endtimes.web import errors
from sheets.fields import Json

STANDSTILL, KEPT = 60, 3600  # seconds until work that has gone silent is forgotten, and work that has ended
SENT = "Done. It is in your downloads."
CUT_OFF = "The download was stopped, or the link dropped, so the file is not whole. Try again."


def latest(user: Any, path: str) -> Json | None:
    """Of this account's last request to `path`."""
    found: Json | None = caches["progress"].get(_key(user, path))
    return found


def _key(user: Any, path: str) -> str:
    return f"{user.mark}{path}".encode()[:100].hex()  # any text may be asked for, and a key must be short and plain


class RequestProgress(Progress):
    def __init__(self, request: Any) -> None:
        super().__init__()
        self.key = _key(request.user, request.path)
        self.attempt = request.GET.get("attempt", "")[:100]  # lets a page tell its request from an earlier one

    def show(self, stage: str, percent: int) -> None:
        self._keep("running", stage, percent)

    def finish(self, message: str) -> None:
        self._keep("done", message, 100)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except GeneratorExit:
            self._keep("failed", CUT_OFF)
            raise
        except APIException as refusal:
            self._keep("failed", " ".join(errors.sentences(refusal.detail)))
            raise
        except Exception as error:
            self._keep("failed", errors.explained(error)[1])
            raise

    def sending(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        with self.noting_failure():
            yield from pieces
        self.finish(SENT)

    def _keep(self, state: Literal["running", "done", "failed"], message: str, percent: int = 0) -> None:
        told = {"state": state, "message": message, "percent": percent, "attempt": self.attempt}
        with suppress(OSError):  # a full disk must not stop an export
            caches["progress"].set(self.key, told, STANDSTILL if state == "running" else KEPT)
