"""The Play tab: puzzles, the maker of puzzles, and the games for a class."""
