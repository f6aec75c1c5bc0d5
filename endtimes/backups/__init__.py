"""A backup is a SQLite file with the site's key in it, whichever database it was made from."""
