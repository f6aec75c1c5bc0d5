"""Answers are gzipped for those who ask, when that saves a packet."""

import gzip
from random import Random

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from endtimes.web.compression import QuickGZipMiddleware

PAGE = b"<li>Spot Hidden</li>" * 500


def sent(rf, response, accepts="gzip, br"):
    return QuickGZipMiddleware(lambda request: response)(rf.get("/", headers={"Accept-Encoding": accepts}))


def test_a_page_is_gzipped_and_its_etag_becomes_weak(rf):
    answer = sent(rf, HttpResponse(PAGE, headers={"ETag": '"one"'}))
    assert gzip.decompress(answer.content) == PAGE
    assert (answer["Content-Encoding"], answer["Vary"], answer["ETag"]) == ("gzip", "Accept-Encoding", 'W/"one"')
    assert int(answer["Content-Length"]) == len(answer.content) < 300


def test_the_length_of_a_page_varies_so_that_it_gives_no_secret_away(rf):
    assert len({len(sent(rf, HttpResponse(PAGE)).content) for _ in range(20)}) > 1


def test_a_stream_is_gzipped(rf):
    assert gzip.decompress(sent(rf, StreamingHttpResponse([PAGE, PAGE])).getvalue()) == 2 * PAGE


@pytest.mark.parametrize(
    ("content", "kind", "accepts"),
    [(PAGE, "text/html", ""), (PAGE[:1000], "text/html", "gzip"), (Random(1).randbytes(5000), "image/webp", "gzip")],
    ids=["not asked for", "one packet", "a picture"],
)
def test_what_would_gain_nothing_is_sent_as_it_is(rf, content, kind, accepts):
    answer = sent(rf, HttpResponse(content, kind, headers={"ETag": '"one"'}), accepts)
    assert (answer.content, answer.get("Content-Encoding"), answer["ETag"]) == (content, None, '"one"')


@pytest.mark.parametrize("kind", ["application/pdf", "application/zip"])
def test_a_file_that_is_packed_already_is_not_packed_again(rf, kind):
    assert sent(rf, StreamingHttpResponse([PAGE], kind)).getvalue() == PAGE
