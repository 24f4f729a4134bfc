"""Checks that write nothing: of an edition's references, of detection, and of a verse's wordings."""
