"""Weapons, attacks, martial arts and the order of a round."""
