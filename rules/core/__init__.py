"""What every game is made of: dice, the clock, a sheet, a fight, and the playing of a rule."""
