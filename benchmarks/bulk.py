"""Export, import, backup and restore: their time in baselines, and their peak memory."""

import os
import subprocess
import time

import httpx

from benchmarks.sites import status_of


def command(bench, *arguments):
    started = time.perf_counter()
    process = subprocess.Popen(
        [*bench.product.command, *map(str, arguments)],
        env=bench.product.env,
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"blackfile {arguments[0]} failed")
    return time.perf_counter() - started, usage.ru_maxrss


def measure(bench, empty):
    """`empty` is a site on the same kind of database, to restore into."""
    baseline, folder = bench.baseline(), empty.product.folder
    results = {"Backup": command(bench, "backup", folder / "backup.zip")}
    results["Restore"] = command(empty, "restore", folder / "backup.zip")
    server = empty.product.serve()
    _, path, _, headers = bench.ask.api("campaigns/{campaign_id}/export/", role="gm")
    with httpx.Client(base_url=empty.product.url, headers=headers, timeout=None) as client:
        started = time.perf_counter()
        archive = client.get(path).raise_for_status().content
        results["Export"] = time.perf_counter() - started, status_of(server, "VmHWM")
        started = time.perf_counter()
        client.post("/api/v1/campaigns/import/", files={"file": archive}).raise_for_status()
        results["Import"] = time.perf_counter() - started, status_of(server, "VmHWM")
    empty.stop()
    return {
        name: f"{round(seconds / baseline, -2):,.0f}× ({seconds:.0f} s), {peak // 1000} MB"
        for name, (seconds, peak) in results.items()
    }
