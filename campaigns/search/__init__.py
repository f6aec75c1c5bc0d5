"""One search of all that a member may read: the journal, characters, game sessions and the log.

The index is plain tables, alike on both databases. A record is indexed once for each way that it can be read
(`readable.py`). For events the index only names candidates, and `LogEntry` decides what the viewer may know.
"""
