"""The table: members, roster, clock, actions, the log, undo, who sees what, and live updates."""
