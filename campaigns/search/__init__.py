"""One search of all that a member may read: the journal, characters, game sessions and the log."""
