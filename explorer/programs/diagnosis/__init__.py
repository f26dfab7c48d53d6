"""From a run that goes wrong to its cause, its first wrong step and its line."""
