"""`course gradescope`: the zip that Gradescope builds an autograder from, and what runs in it."""
