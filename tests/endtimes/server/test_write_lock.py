import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import transaction

from endtimes.server import write_lock

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(settings.POSTGRES, reason="It has no one lock."),
]


def test_background_work_waits_until_the_writer_has_finished(monkeypatch):
    monkeypatch.setattr(write_lock, "JAMMED_AFTER", 60)
    with ThreadPoolExecutor(1) as background:
        with write_lock.taking_turns(), transaction.atomic():
            waiting = background.submit(write_lock.give_way)
            time.sleep(0.1)
            assert not waiting.done()
        waiting.result(timeout=30)


def test_background_work_goes_on_beside_a_writer_that_never_finishes():
    with ThreadPoolExecutor(1) as background, write_lock.taking_turns(), transaction.atomic():
        assert background.submit(write_lock.give_way).exception(timeout=30) is None
