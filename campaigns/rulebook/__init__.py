"""A campaign's own rulebook: editing it, its file, and the sheets that follow it."""
