"""Files and memory, with nothing in them that is particular to texts."""
