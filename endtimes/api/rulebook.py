"""A campaign's rulebook, as JSON and as a TOML file."""

from contextlib import suppress
from functools import partial
from typing import IO, Any

from django.http.response import HttpResponseBase
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.actions.common.rulebook import EDIT_RULEBOOK, previewed
from campaigns.engine.perform import perform
from campaigns.errors import Unchanged
from campaigns.rulebook import files
from campaigns.rulebook.serializers import RulebookSerializer
from campaigns.visibility import rulebook
from campaigns.visibility.viewer import Viewer
from endtimes.api.characters import FileView
from endtimes.api.schema import KEY, PREVIEW, documented
from endtimes.common.queries import requested_viewer, wants_preview
from endtimes.common.retries import performed_once
from endtimes.common.transfers import RULEBOOK_FILE
from sheets.fields import Json

TOML = RULEBOOK_FILE.content_type.partition(";")[0]


def _edit(request: Request, id: int, patch: Any) -> Json:
    outcome: Json = {"changes": [], "event": None}
    if wants_preview(request.query_params):
        outcome["changes"] = previewed(Viewer.of(request.user, pk=id), patch)
    else:
        with suppress(Unchanged):
            done = performed_once(request, partial(perform, request.user, EDIT_RULEBOOK, id, patch))
            outcome = {"changes": done.entry.steps, "event": done.pk}
    return rulebook.as_json(Viewer.of(request.user, pk=id)) | outcome


class Rulebook(APIView):
    has_preview = True

    @documented(tags=["rulebook"], responses=RulebookSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Players get only the spells and tomes that they have met, and no tables or saved rolls."""
        return Response(rulebook.as_json(requested_viewer(request, pk=id)))

    @documented(tags=["rulebook"], parameters=[KEY, PREVIEW], request=RulebookSerializer, responses=RulebookSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Rows merge by `id` or `name`, and `"remove": true` drops one. It is one event, which can be undone."""
        return Response(_edit(request, id, request.data))


class TomlParser(BaseParser):
    media_type = TOML

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        return parser_context["request"].body


class RulebookFile(FileView):
    parser_classes = [TomlParser]
    has_preview = True

    @documented(tags=["rulebook"], operation_id="rulebook_file", responses={(200, TOML): str})
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """It holds only what the caller may see."""
        return RULEBOOK_FILE(request, requested_viewer(request, pk=id), id)

    @documented(
        tags=["rulebook"],
        operation_id="rulebook_file_put",
        parameters=[KEY, PREVIEW],
        request={TOML: str},
        responses=RulebookSerializer,
    )
    def put(self, request: Request, id: int) -> Response:
        """With `complete = true`, as GET writes it, rows that it lacks are removed. A refusal gives the `line`."""
        Viewer.of(request.user, pk=id).require_keeper("change the rulebook")
        content: Any = request.data or b""
        with files.read(content) as patch:
            return Response(_edit(request, id, patch))
