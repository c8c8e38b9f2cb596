"""A whole campaign as one ZIP. docs/formats.md describes it."""
