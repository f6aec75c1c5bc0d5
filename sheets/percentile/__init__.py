"""An Endtimes character: its JSON, the fields that an edit may hold, and how an edit merges."""
