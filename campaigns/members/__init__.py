"""Joining and leaving a table, and what belongs to a member."""
