"""What is pushed to people: open pages' streams, and the table's Discord channel."""

from unittest.mock import patch

from campaign.live.listeners import Listener, deliveries
from campaign.models import Membership, Webhook
from campaign.webhooks.messages import next_message

ENDED = "The stream ends."


class Streams:
    def __init__(self):
        self.names = {}

    def open(self, actor, campaign_id, sign_in):
        member = Membership.objects.get(campaign=campaign_id, user=actor.user)
        listener = Listener(
            campaign_id=campaign_id,
            member_id=member.pk,
            user_id=member.user_id,
            credential=sign_in,
            password=actor.user.password,
            position=0,
            nudges=member.nudges,
        )
        self.names[listener] = actor.name

    def close(self):
        self.names.clear()

    def delivered(self):
        """One round of the hub's."""
        # Tidying would close the connection that holds the test's transaction.
        with patch("campaign.live.listeners.close_old_connections"):
            owed = deliveries(list(self.names)) if self.names else []
        for listener, events, position, _, nudges in owed:
            if events is None:
                yield self.names.pop(listener), ENDED
                continue
            listener.position = position
            listener.nudges = listener.nudges if nudges is None else nudges
            if events:
                yield self.names[listener], events.decode()


def posts_to_the_table(campaign_id):
    webhook = Webhook.objects.get(campaign=campaign_id, audience="table")
    while message := next_message(webhook):
        webhook.through, webhook.pieces_sent = message.through, message.pieces_sent
        yield message.content
