"""Who sees what of a campaign and its characters."""
