"""Stored sheets, the one path by which they change, and their recovery over time."""
