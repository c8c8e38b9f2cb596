"""The language that case files are written in: Markdown, links and secrets."""
