"""The whole site as one ZIP, which either database can restore."""
