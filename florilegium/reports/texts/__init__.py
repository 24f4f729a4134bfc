"""Reports on texts and passages."""
