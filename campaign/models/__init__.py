from campaign.models.accounts import ApiToken, User
from campaign.models.campaigns import Campaign
from campaign.models.ids import RandomId
from campaign.models.log import Entry
from campaign.models.members import Invite, Membership, Role

__all__ = ["ApiToken", "Campaign", "Entry", "Invite", "Membership", "RandomId", "Role", "User"]
