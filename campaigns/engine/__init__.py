"""Playing an action and saving what it changed."""
