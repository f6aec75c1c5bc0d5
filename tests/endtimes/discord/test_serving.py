"""With real servers, whose own threads do the posting."""

import sys

from tests.endtimes.discord.stand_in import TOKEN, StandIn, totals
from tests.site import eventually

WITH_AN_ENDLESS_CHORE = """
import threading
from endtimes import cli
from django.core import management

call = management.call_command

def slowly(name, *args, **options):
    if name == "clearsessions":
        print("The chore has begun", flush=True)
        threading.Event().wait()
    return call(name, *args, **options)

management.call_command = slowly
cli.main()
"""


def start(keeper, hook):
    id = keeper.post("campaigns/", json={"name": "Masks"}).json()["id"]
    keeper.put(f"campaigns/{id}/webhook/", json={"url": hook.url}).raise_for_status()
    return id


def roll(keeper, id, *dice):
    for die in dice:
        keeper.post(f"campaigns/{id}/actions/roll/", json={"formula": "1D100", "dice": [die]}).raise_for_status()


def arrived(hook, count):
    eventually(lambda: len(hook.channel) >= count)
    return totals(hook.channel)


def test_a_slow_webhook_a_restart_and_a_restore(new_site):
    with StandIn() as slow, StandIn() as quick:
        site = new_site(ENDTIMES_WEBHOOK_ORIGINS=f"{slow.origin},{quick.origin}").start()
        keeper = site.account("kim")
        first, second = start(keeper, slow), start(keeper, quick)
        slow.awake.clear()
        roll(keeper, first, 1, 2)
        eventually(lambda: slow.calls)
        roll(keeper, first, 3)
        roll(keeper, second, 4)
        assert (arrived(quick, 1), slow.channel) == ([4], [])
        site.run("backup", backup := site.folder / "backup.sqlite3").check_returncode()

        slow.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1"}
        slow.awake.set()
        site.stop()
        site.start()
        assert arrived(slow, 3) == [1, 2, 3]

        site.stop()
        site.run("restore", backup).check_returncode()
        site.start()
        roll(keeper, first, 5)
        assert arrived(slow, 4) == [1, 2, 3, 5]
        assert TOKEN not in site.output
        assert "Traceback" not in site.output


def test_two_servers_on_postgres_post_once_and_in_order(new_site):
    with StandIn() as hook:
        one = new_site("postgres", ENDTIMES_WEBHOOK_ORIGINS=hook.origin).start("--workers", "2")
        two = new_site(DATABASE_URL=one.env["DATABASE_URL"], ENDTIMES_WEBHOOK_ORIGINS=hook.origin).start()
        keeper = one.account("kim")
        id = start(keeper, hook)
        hook.awake.clear()
        roll(keeper, id, *range(1, 21))
        eventually(lambda: hook.calls)
        hook.awake.wait(2.5)  # long enough for the other server to look
        hook.awake.set()
        assert arrived(hook, 20) == list(range(1, 21))
        assert "Traceback" not in one.output + two.output


def test_a_long_chore_holds_up_no_post(new_site):
    with StandIn() as hook:
        site = new_site(ENDTIMES_WEBHOOK_ORIGINS=hook.origin)
        site.program = [sys.executable, "-c", WITH_AN_ENDLESS_CHORE]
        site.start()
        try:
            eventually(lambda: "The chore has begun" in site.output)
            keeper = site.account("kim")
            roll(keeper, start(keeper, hook), 7)
            assert arrived(hook, 1) == [7]
        finally:
            site.kill()
