"""The `endtimes` command, killed as it is about to run the first SQL that holds all the words in KILL_AT."""

import os
import signal

from django.db.backends.signals import connection_created
from django.dispatch import receiver

from endtimes.cli import main


def kill_at_the_words(execute, sql, params, many, context):
    if all(word in f"{sql} {params}" for word in os.environ["KILL_AT"].split()):
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, params, many, context)


@receiver(connection_created)
def watch_queries(connection, **kwargs):
    connection.execute_wrappers.append(kill_at_the_words)


if __name__ == "__main__":
    main()
