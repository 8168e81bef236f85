"""Read what schools hand in: folders, zips, notebooks and tables."""
