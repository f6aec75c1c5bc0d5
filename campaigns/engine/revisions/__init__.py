"""Undo and corrections. ARCHITECTURE.md follows one through these files."""
