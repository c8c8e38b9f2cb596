"""The yardstick: a stock DRF ModelViewSet that reads one plain row, with token authentication
and Django's default middleware, on the same server and the same database."""
