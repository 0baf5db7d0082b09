"""Learning management systems: one small reader or writer for each format, over the model in model.py."""
