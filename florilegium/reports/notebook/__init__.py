"""Results in a notebook: as HTML, and as DataFrames."""
