"""Keeping secrets out of error logs and traceback pages."""

import logging
import re

from django.views.debug import SafeExceptionReporterFilter

CODE = re.compile(r"(/(?:join|welcome|reset|screen|webhooks/\d+|v1/invites)/)[^/\s'\"]+")


class Discreet(logging.Formatter):
    """Masks the secret code in invitation, screen, first-account and reset URLs: errors are logged with their path."""

    def format(self, record: logging.LogRecord) -> str:
        return CODE.sub(r"\1***", super().format(record))


class DiscreetTracebacks(SafeExceptionReporterFilter):
    """The traceback page of `serve --dev` lists the settings, and a database's URL may hold its password."""

    hidden_settings = re.compile(f"{SafeExceptionReporterFilter.hidden_settings.pattern}|DATABASE_URL", re.IGNORECASE)
