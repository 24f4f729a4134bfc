"""Reports on quotations, and the files that publish them."""
