"""The window: the clock, input to actions, and one file per tab."""
