"""What a learner answers on the board, in games and in lessons, and the record of what each has done."""
