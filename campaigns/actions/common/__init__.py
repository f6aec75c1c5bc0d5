"""The actions of every ruleset."""
