"""The methods of the course, written to be read."""
