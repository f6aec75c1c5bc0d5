"""The actions of the dot sanity rule."""
