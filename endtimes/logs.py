"""Errors are logged with their path, and the path of a link is its secret."""

import logging
import re

CODE = re.compile(r"(/(?:join|welcome|reset|v1/invites)/)[^/\s'\"]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return CODE.sub(r"\1***", super().format(record))
