"""From submitted files to a result: read, rebuild, run, judge, record."""
