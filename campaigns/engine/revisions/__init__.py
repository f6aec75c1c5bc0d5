"""Undo and corrections. ARCHITECTURE.md explains how these modules work together."""
