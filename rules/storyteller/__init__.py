"""Storyteller games: dice pools, a mortal's traits, and the dot sanity rule, which Endtimes can use too."""
