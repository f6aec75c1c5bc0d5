"""A character's Markdown texts with their links and secrets, which its own JSON leaves out to stay quick."""

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.journal import links, texts
from campaigns.journal.secret_passages import secrets_in
from campaigns.models import Seat
from campaigns.visibility.viewer import Viewer
from endtimes.api.schema import LinkSerializer, SecretSerializer, documented
from endtimes.common.queries import requested_viewer
from sheets.fields import Json


class TextSerializer(s.Serializer):
    field = s.CharField(help_text="`description`, `private_notes`, `keeper_notes` or `spells.ID.notes`.")
    text = s.CharField(help_text="The Markdown that you may read.")
    links = LinkSerializer(many=True, help_text="Those that you may follow.")
    secrets = SecretSerializer(many=True, required=False, help_text="For those who may edit the text.")


class TextsSerializer(s.Serializer):
    texts = TextSerializer(many=True)
    backlinks = LinkSerializer(many=True)


def _text(viewer: Viewer, seat: Seat, field: str, leading: links.Targets) -> Json:
    text = texts.readable(viewer, seat, field)
    secrets = {"secrets": secrets_in(text)} if texts.may_edit(viewer, seat, field) else {}
    return {"field": field, "text": text, "links": links.as_json(leading.values()), **secrets}


class Texts(APIView):
    @documented(responses=TextsSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The texts that you may read, where they link to, and what links to this character."""
        viewer = requested_viewer(request, seats=id)
        seat = viewer.seat(id)
        leading = links.by_field(viewer, seat)
        fields = (field for field in texts.of(seat) if texts.may_read(viewer, seat, field))
        found = [_text(viewer, seat, field, leading[field]) for field in fields]
        return Response({"texts": found, "backlinks": links.as_json(links.backlinks(viewer, seat))})
