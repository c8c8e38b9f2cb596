"""The site: its settings, addresses, server, background work and command line."""
