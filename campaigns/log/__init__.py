"""Reading events: the log, charts and recaps."""
