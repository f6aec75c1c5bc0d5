"""SAN, the states of mind, and disorders."""
