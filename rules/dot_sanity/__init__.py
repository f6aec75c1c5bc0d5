"""The dot sanity rule. A Storyteller chronicle always plays it, and an Endtimes campaign may."""
