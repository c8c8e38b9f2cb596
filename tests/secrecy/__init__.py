"""The secrecy proof. A new route needs a line in `routes.py`, a new action one in `actions.py`,
and a new kind of secret a few in `story.py`."""
