"""A character's pages, and their parts."""
