"""Accounts: a name and a password, and tokens for REST."""
