"""Waits until that many have recovered since a moment, and prints the seconds that it took."""

import sys
import time

from benchmarks import in_process

in_process.start()

from django.db.models import Max, Min  # noqa: E402

from campaign.models import Entry  # noqa: E402

entries = Entry.objects.filter(action="recovery", created_at__gte=sys.argv[2])
while entries.count() < int(sys.argv[1]):
    time.sleep(2)
span = entries.aggregate(first=Min("created_at"), last=Max("created_at"))
print((span["last"] - span["first"]).total_seconds())
