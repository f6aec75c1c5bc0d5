"""The rulebook's page."""
