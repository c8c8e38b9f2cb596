"""What the pages and the API of every app are built from."""
