"""`course report`: how the class did on one homework."""
