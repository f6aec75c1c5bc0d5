"""Gzip for answers. With Python's own zlib, it took a tenth of a page's time."""

import gzip
import secrets

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from zlib_ng import gzip_ng

ONE_PACKET = 1400  # bytes; a smaller answer would come no sooner
LEVEL = 5
PACKED_ALREADY = ("image/", "application/pdf", "application/zip")


class QuickGZipMiddleware(GZipMiddleware):
    """Django's decides and sets the headers. It has no setting for its compressor, so it compresses only streams."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if "Content-Encoding" in response or response.get("Content-Type", "").startswith(PACKED_ALREADY):
            return response
        if not isinstance(response, HttpResponse):
            return super().process_response(request, response)
        if len(response.content) >= ONE_PACKET:
            headers_only = StreamingHttpResponse()
            headers_only.headers = response.headers
            if "Content-Encoding" in super().process_response(request, headers_only):
                response.content = self._packed(response.content)
                response["Content-Length"] = len(response.content)
        return response

    def _packed(self, content: bytes) -> bytes:
        """With a file name of random length in its header, against BREACH, which reads secrets from the length."""
        packed: bytes = gzip_ng.compress(content, LEVEL, mtime=0)  # type: ignore[no-untyped-call]
        name = b"a" * secrets.randbelow(self.max_random_bytes) + b"\0"
        return packed[:3] + bytes([gzip.FNAME]) + packed[4:10] + name + packed[10:]  # the flags are byte 3 of 10
