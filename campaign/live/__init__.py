"""Carrying new log entries to open screens, as server-sent events."""
