"""Sending each event to open pages and scripts."""
