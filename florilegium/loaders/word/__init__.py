"""Word files: their paragraphs as lines of running text."""
