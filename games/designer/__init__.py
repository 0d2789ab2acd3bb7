"""Boards that people design, with their photos, and printing them."""
