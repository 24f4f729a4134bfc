"""Reports on the server and on saved queries."""
