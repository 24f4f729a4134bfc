"""Authorship: the style models and the impostors method."""
