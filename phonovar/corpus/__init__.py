"""From a corpus mapping to checked lists of recordings."""
