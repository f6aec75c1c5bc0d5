import threading

import pytest
from django.utils import timezone

from endtimes.discord import couriers
from endtimes.discord.delivery import deliver
from endtimes.discord.models import Webhook
from tests.endtimes.discord.stand_in import StandIn


class Hook(StandIn):
    """No thread sends in these tests: `flush` does."""

    def connect(self, table, query=""):
        self.table, self.path = table, f"campaigns/{table.id}/webhook/"
        return table.keeper.ok("put", self.path, {"url": self.url + query})

    def flush(self):
        for webhook in couriers.due():
            deliver(webhook.pk, threading.Event())
        return self.channel

    def after_the_wait(self):
        Webhook.objects.update(not_before=timezone.now())
        return self.flush()

    @property
    def wait(self):
        return (Webhook.objects.get().not_before - timezone.now()).total_seconds()

    @property
    def status(self):
        return self.table.keeper.get(self.path)


@pytest.fixture
def unconnected(settings):
    with Hook() as hook:
        settings.WEBHOOK_ORIGINS = {hook.origin}
        yield hook


@pytest.fixture
def hook(unconnected, table):
    unconnected.connect(table)
    return unconnected
