"""What a sheet keeps in dots and boxes: a Storyteller character, the dot sanity track, and traits of its own."""
