"""A character: its tables, its JSON, and how an edit changes it. Knows no campaign and no user."""
