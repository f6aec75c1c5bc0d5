"""The running server: threads, sockets, locks and chores."""
