"""The reading room: the whole job in a web page, as a thin layer over the API."""
