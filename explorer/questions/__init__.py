"""What a learner answers on the board, in games and in lessons: a walk, or marked squares."""
