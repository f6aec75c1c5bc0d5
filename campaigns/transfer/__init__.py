"""Taking a campaign's data out, and bringing it in again."""
