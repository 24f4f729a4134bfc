"""Reports and plots on authorship."""
