"""Work to take home: worksheets, and the checker for students' programs."""
