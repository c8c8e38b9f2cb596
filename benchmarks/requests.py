"""Each request on the small and the large site, alternating with the baseline."""

import statistics

import click

from benchmarks import routes
from benchmarks.sites import WARM_UP

SLOWEST_SHOWN = 8
MOST_GROWTH = 1.25


def ratios(benches, requests, repeats):
    """For each site, the request's median time over the baseline's."""
    for bench in benches:
        bench.connect()
    samples = [
        [
            (bench.time(request), bench.time_baseline())
            for bench, request in zip(benches, requests, strict=True)
        ]
        for _ in range(WARM_UP + repeats)
    ][WARM_UP:]
    medians = (
        map(statistics.median, zip(*pairs, strict=True)) for pairs in zip(*samples, strict=True)
    )
    return [ours / baseline for ours, baseline in medians]


def _answers(bench, request):
    try:
        return bench.time(request)
    except click.ClickException:
        return None


def measure(benches, repeats):
    """The requests that have a target, and then all the others."""
    small = benches[0]
    small.connect()
    reads = [dict(routes.reads(bench.ask, bench.routes)) for bench in benches]
    answered = [name for name, request in reads[0].items() if _answers(small, request)]
    others = {
        name: ratios(benches, [each[name] for each in reads], repeats // 2) for name in answered
    }
    headline = {
        name: ratios(benches, [routes.headline(b.ask)[name] for b in benches], repeats)
        for name in routes.headline(small.ask)
    }
    for name in routes.writes(small.ask):
        others[name] = ratios(benches, [routes.writes(b.ask)[name] for b in benches], repeats // 2)
    return headline | {"Baseline": [bench.baseline() * 1000 for bench in benches]}, others


def report(results):
    """`results` holds what `measure` gave for each database."""
    columns = [f"{database}, {size}" for database in results for size in ("small", "large")]
    headline, others = zip(*results.values(), strict=True)

    def table(names, measured):
        yield f"\n| Request | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}"
        for name in names:
            unit = " ms" if name == "Baseline" else "×"
            cells = (f"{ratio:.1f}{unit}" for each in measured for ratio in each[name])
            yield f"| {name} | {' | '.join(cells)} |"

    yield from table(headline[0], headline)
    worst = {name: max(ratio for each in others for ratio in each[name]) for name in others[0]}
    growth = {name: max(each[name][1] / each[name][0] for each in others) for name in others[0]}
    within = sum(ratio <= 6 for ratio in worst.values())
    growing = [name for name in growth if growth[name] > MOST_GROWTH]
    yield f"\nOf {len(worst)} other requests, {within} stay within 6× everywhere. The slowest:"
    yield from table(sorted(worst, key=worst.get, reverse=True)[:SLOWEST_SHOWN], others)
    yield f"\n{len(growing)} grow by more than a quarter on the large site:"
    yield from table(sorted(growing, key=growth.get, reverse=True), others)
