"""Writing the course out for others: a working copy, the students' handout and the website."""
