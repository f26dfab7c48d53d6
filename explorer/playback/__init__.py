"""Time over a trace, without pygame: stepping, pace, races and captions. Time comes in as `dt`."""
