"""Mining the puzzles that ship with the program."""
