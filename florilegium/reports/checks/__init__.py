"""Reports of audits, evaluations and comparisons."""
