"""gradebook.db, the one store of grades: nbgrader's tables, and the course_* tables beside them."""
