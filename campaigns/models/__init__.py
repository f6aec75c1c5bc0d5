"""Rows hold the present state, and events say how it came about. Only `perform` writes what is tracked."""

from campaigns.models.journal import GameSession, ImportedFile, JournalEntry, Link, PdfPiece
from campaigns.models.log import Change, Event, Request
from campaigns.models.table import Campaign, Document, Member, Record, Seat, empty_stash, no_fight
from campaigns.models.untracked import Import, Invite, Receipt, Screen

__all__ = [
    "Campaign",
    "Change",
    "Document",
    "Event",
    "GameSession",
    "Import",
    "ImportedFile",
    "Invite",
    "JournalEntry",
    "Link",
    "Member",
    "PdfPiece",
    "Receipt",
    "Record",
    "Request",
    "Screen",
    "Seat",
    "empty_stash",
    "no_fight",
]
