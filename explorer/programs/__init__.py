"""Users’ own programs: building one, running it, following its search and checking its answers."""
