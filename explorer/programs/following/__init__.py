"""From a run of any search program to its searches, each on its board, grid or graph."""
