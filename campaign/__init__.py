"""Accounts, campaigns, their members and their log."""
