"""Quotations: finding them, judging them and publishing them."""
