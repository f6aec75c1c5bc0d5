"""The dot sanity track, which a character of either game may have."""
