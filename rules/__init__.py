"""The games. Nothing here knows a database, a request or the wall clock, and all dice are handed in."""
