"""The actions of an Endtimes campaign."""
