"""The `course` command: building, grading and publishing the course."""
