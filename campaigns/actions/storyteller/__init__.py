"""The actions of a Storyteller chronicle."""
