"""Gzip for answers. With Python's own zlib, it took a tenth of a page's time."""

import secrets
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from zlib_ng.gzip_ng import GzipNGFile

ONE_PACKET = 1400  # bytes; a smaller answer would come no sooner
LEVEL = 5


class QuickGZipMiddleware(GZipMiddleware):
    """Django's has no setting for its compressor, so it is left only the streams."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not isinstance(response, HttpResponse):
            return super().process_response(request, response)
        if len(content := response.content) < ONE_PACKET or "Content-Encoding" in response:
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" not in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            return response
        if len(packed := self._packed(content)) < len(content):
            response.content = packed
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(packed)
            if response.get("ETag", "").startswith('"'):
                response["ETag"] = f"W/{response['ETag']}"  # the bytes are no longer those that it names
        return response

    def _packed(self, content: bytes) -> bytes:
        padding = "a" * secrets.randbelow(self.max_random_bytes)  # against BREACH, which reads secrets from the length
        with BytesIO() as packed:
            with GzipNGFile(padding, "wb", LEVEL, packed, mtime=0) as file:  # type: ignore[no-untyped-call]
                file.write(content)  # type: ignore[no-untyped-call]
            return packed.getvalue()
