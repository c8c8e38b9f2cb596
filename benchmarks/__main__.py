"""Times the product over real HTTP, against the baseline: `make bench`."""

import json
import shutil
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import click

from benchmarks import bulk, live, requests, ticks
from benchmarks.sites import Bench
from tests.support.services import Postgres, Redis

PARTS = ["requests", "bulk", "ticks", "live"]
DATABASES = ["SQLite", "Postgres"]
# Years of play in one campaign, and campaigns on the site.
SIZES = {"small": (1, 1), "large": (10, 1000)}


class Run:
    def __init__(self, stack, seeds):
        self.stack, self.numbers = stack, count()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.seeds = seeds or self.folder
        self.postgres = None

    def empty(self, database):
        services = {}
        if database == "Postgres":
            if not self.postgres:
                self.postgres = Postgres()
                self.stack.callback(self.postgres.remove)
            redis = Redis()
            self.stack.callback(redis.stop)
            services = {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": redis.url}
        return Bench(self.stack, self.folder / str(next(self.numbers)), **services)

    def seeded(self, database, size):
        """Each size is played once, and then restored from its backup."""
        backup, ids = (self.seeds / f"{size}.{suffix}" for suffix in ("zip", "json"))
        if not backup.exists():
            first = self.empty("SQLite")
            ids.write_text(json.dumps(first.script("seed", *SIZES[size])))
            bulk.command(first, "backup", backup)
            shutil.rmtree(first.product.folder)
        bench = self.empty(database)
        bulk.command(bench, "restore", backup)
        return bench.start(json.loads(ids.read_text()))


def print_table(heading, columns):
    print(f"\n| {heading} | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for name in next(iter(columns.values())):
        print(
            f"| {name} | {' | '.join(str(each[name]) for each in columns.values())} |", flush=True
        )


@click.command()
@click.option("--part", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option("--database", type=click.Choice(DATABASES), multiple=True, default=DATABASES)
@click.option("--repeats", type=click.IntRange(5), default=100, show_default=True)
@click.option(
    "--seeds",
    type=click.Path(file_okay=False, exists=True, resolve_path=True, path_type=Path),
    help="A folder in which to keep the seeded sites for later runs.",
)
def main(part, database, repeats, seeds):
    with ExitStack() as stack:
        run, timed, moved = Run(stack, seeds), {}, {}
        for engine in database if {"requests", "bulk"} & set(part) else ():
            benches = {size: run.seeded(engine, size) for size in SIZES}
            if "requests" in part:
                timed[engine] = requests.measure(list(benches.values()), repeats)
            for size, bench in benches.items():
                if "bulk" in part:
                    moved[f"{engine}, {size}"] = bulk.measure(bench, run.empty(engine))
                bench.stop()
        if timed:
            print(*requests.report(timed), sep="\n", flush=True)
        if moved:
            print_table("Job", moved)
        for name, module in {"ticks": ticks, "live": live}.items():
            if name in part:
                print_table(
                    name.title(), {each: module.measure(run.empty(each)) for each in database}
                )


main()
