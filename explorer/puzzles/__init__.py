"""Chess puzzles: their rules, pars and tours, the files of their sets, and the children's stars."""
