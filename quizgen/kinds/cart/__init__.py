"""The kinds on regression trees, pruning, partitions of the plane, and statements about trees."""
