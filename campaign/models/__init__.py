from campaign.models.accounts import ApiToken, SignIn, User
from campaign.models.campaigns import Campaign
from campaign.models.ids import RandomId
from campaign.models.library import LibraryEntry
from campaign.models.log import Entry
from campaign.models.members import Invite, Membership, Role
from campaign.models.replies import StoredReply
from campaign.models.tables import StoredTable
from campaign.models.webhooks import Webhook
from campaign.models.words import IndexedThrough, LogWord

__all__ = [
    "ApiToken",
    "Campaign",
    "Entry",
    "IndexedThrough",
    "Invite",
    "LibraryEntry",
    "LogWord",
    "Membership",
    "RandomId",
    "Role",
    "SignIn",
    "StoredReply",
    "StoredTable",
    "User",
    "Webhook",
]
