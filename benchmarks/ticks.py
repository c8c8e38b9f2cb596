"""Recovery through the real sweep and Celery: baselines for each character."""

CAMPAIGNS, PARTY = 2000, 5
SPANS = {"An hour": 61, "A day": 24 * 60, "A year": 365 * 24 * 60}


def _cost(bench, minutes):
    since = bench.script("hurt", CAMPAIGNS, minutes)
    seconds = bench.script("recovered", CAMPAIGNS * PARTY, since)
    return f"{seconds / (CAMPAIGNS * PARTY) / bench.baseline():.2f}×"


def measure(bench):
    bench.script("tables", 1)
    bench.start({})
    if served := "REDIS_URL" in bench.product.env:
        bench.product.spawn("beat")
        bench.product.spawn("worker", "--concurrency=1")
    results = {f"{span}, one worker": _cost(bench, minutes) for span, minutes in SPANS.items()}
    if served:
        bench.product.spawn("worker", "--concurrency=1")
    results["An hour, two workers"] = _cost(bench, SPANS["An hour"]) if served else "–"
    bench.stop()
    return results
