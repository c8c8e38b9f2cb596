"""Rolls for whoever says "!roll pistols" at the table.

    pip install httpx
    BLACKFILE_TOKEN=bf_... python dice_bot.py http://localhost:8000 CAMPAIGN_ID

Give it a GM's token, limited to the campaign, so that it may roll for everyone.
"""

import json
import os
import sys
import time

import httpx

site, campaign = sys.argv[1], f"campaigns/{sys.argv[2]}"
api = httpx.Client(
    base_url=f"{site}/api/v1/",
    headers={"Authorization": f"Bearer {os.environ['BLACKFILE_TOKEN']}"},
    timeout=40,  # A quiet stream still sends something every 15 seconds.
)
system = api.get(f"{campaign}/").raise_for_status().json()["system"]
action = "roll" if system == "scp-d12" else "check"


def obey(entry):
    command, _, skill = entry["result"].get("message", "").partition(" ")
    if command != "!roll" or entry["audience"] != "table":
        return
    cast = api.get(f"{campaign}/characters/").json()["results"]
    theirs = [c for c in cast if c["player"] == entry["actor"] and c["status"] == "active"]
    # With the entry's id as its key, a command that is heard twice is still obeyed once.
    once = {"Idempotency-Key": entry["id"]}
    problem = "You have no character in play."
    if theirs:
        path = f"characters/{theirs[0]['id']}/actions/{action}/"
        reply = api.post(path, json={"skill": skill}, headers=once)
        if reply.is_success:
            print(reply.json()["entry"]["text"], flush=True)
            return
        problem = reply.json()["errors"][0]["detail"]
    api.post(f"{campaign}/messages/", json={"text": problem, "to": entry["actor"]}, headers=once)


resume = {}
while True:
    try:
        with api.stream("GET", f"{campaign}/stream/", headers=resume) as stream:
            stream.raise_for_status()
            print("Listening.", flush=True)
            for line in stream.iter_lines():
                if line.startswith("data: "):
                    obey(entry := json.loads(line.removeprefix("data: ")))
                    resume = {"Last-Event-ID": entry["id"]}
    except httpx.TransportError:
        time.sleep(2)
