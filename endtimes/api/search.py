"""Searching a campaign."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.search.results import search
from campaigns.search.words import LONGEST_QUERY, MOST_TERMS, terms_of
from endtimes.api.schema import documented, listed
from endtimes.common.links import public_url
from endtimes.common.queries import requested_viewer
from endtimes.common.searching import address_of, start_of

PAGE = 20
QUERY = OpenApiParameter(
    "q", str, description=f"The starts of up to {MOST_TERMS} words, in {LONGEST_QUERY} characters. A hit has them all."
)


class HitSerializer(s.Serializer):
    type = s.ChoiceField(["entry", "character", "event", "session"])
    id = s.IntegerField(help_text="For a game session, its number.")
    title = s.CharField()
    excerpt = s.CharField(allow_blank=True, help_text="Plain text.")
    marks = s.ListField(
        child=s.ListField(child=s.IntegerField()), help_text="The start and end of each match in `excerpt`."
    )


class Search(APIView):
    @documented(operation_id="campaigns_search", parameters=[QUERY], responses=listed(HitSerializer))
    def get(self, request: Request, id: int) -> Response:
        """All that the caller may read of the journal, characters, game sessions and the log, best first."""
        viewer, query = requested_viewer(request, pk=id), request.query_params
        hits, following = search(viewer, terms_of(query.get("q", "")), start_of(query), PAGE)
        more = following and public_url(request, address_of(request, following))
        return Response({"results": [hit.json() for hit in hits], "next": more})
