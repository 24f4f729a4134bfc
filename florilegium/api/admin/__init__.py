"""The store itself: backups, integrity, the server and Browser."""
