"""JSON in and out, refusals included."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import FileResponse, HttpResponse, HttpResponseBase
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.response import Response

from campaigns.errors import Conflict
from rules.core.dice import NeedsDie
from sheets.formats.reading import MOST_VALUES, count_values

MOST_IN_MEMORY = 2**20  # bytes of a `long_answer`


def encode(data: Any) -> bytes:
    return msgspec.json.encode(data, enc_hook=str)  # DRF's messages are a subclass of str


def long_answer(key: str, items: Iterable[Any], rest: dict[str, Any], status: int) -> HttpResponseBase:
    """An object whose first key has a list that may be many megabytes. It is then sent from a file."""
    file = SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    file.write(b"{%s:[" % encode(key))
    for index, item in enumerate(items):
        file.write(b"," * bool(index) + encode(item))
    file.write(b"]," + encode(rest).removeprefix(b"{"))
    kind = FileResponse if file.tell() > MOST_IN_MEMORY else HttpResponse
    file.seek(0)
    return kind(file, status=status, content_type=Renderer.media_type)


def _decoded(body: bytes) -> Any:
    try:
        text = body.decode("utf-8-sig")
        if count_values(text) > MOST_VALUES:
            raise ParseError(f"The body has over {MOST_VALUES:,} values.")
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ParseError(f"The body is not JSON that can be read: {error}") from None


class Parser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        return _decoded(parser_context["request"].body)


class LargeParser(Parser):
    """Reads the stream directly, so LARGEST_UPLOAD applies instead of DATA_UPLOAD_MAX_MEMORY_SIZE."""

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        return _decoded(stream.read())


class RawStreamParser(Parser):
    """For a view that reads the body a piece at a time."""

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        return stream


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else encode(data)


def refusal(error: Exception, context: Any) -> Response | None:
    from rest_framework.views import exception_handler  # a top-level import would be circular, through settings

    match error:
        case NeedsDie():
            return Response({"needs": {"sides": error.sides, "for": error.purpose}}, 422)
        case Conflict():
            return Response({"detail": error.detail, **error.facts}, error.status_code)
        case RequestDataTooBig():
            return Response({"detail": f"A body holds at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes."}, 413)
    return exception_handler(error, context)
