"""A corpus on disk: its layout, records and snapshots, and the one path by which it is written."""
