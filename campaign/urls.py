from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import api as accounts_api
from campaign.accounts import pages as accounts
from campaign.campaigns import api as campaigns_api
from campaign.campaigns import pages as campaigns
from campaign.chat import api as chat_api
from campaign.chat import pages as chat
from campaign.log import api as log_api
from campaign.log import pages as log
from campaign.members import api as members_api
from campaign.members import pages as members
from campaign.tables import api as tables_api
from campaign.tables import pages as tables
from campaign.tokens import api as tokens_api
from campaign.tokens import pages as tokens
from campaign.webhooks import api as webhooks_api
from campaign.webhooks import pages as webhooks

CAMPAIGN = "campaigns/<slug:campaign_id>"
TABLE = f"{CAMPAIGN}/tables/<slug:table_id>"
WEBHOOK = f"{CAMPAIGN}/webhooks/<slug:audience>"

pages = [
    path("", campaigns.home, name="home"),
    path("setup/<slug:code>/", accounts.setup, name="setup"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.Account.as_view(), name="account"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/new/", tokens.new, name="new-token"),
    path("account/tokens/<slug:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path(f"{CAMPAIGN}/webhooks/", webhooks.webhooks, name="webhooks"),
    path(f"{WEBHOOK}/", webhooks.connect, name="connect-webhook"),
    path(f"{WEBHOOK}/resume/", webhooks.resume, name="resume-webhook"),
    path(f"{WEBHOOK}/remove/", webhooks.remove, name="remove-webhook"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<slug:user_id>/reset-link/", accounts.reset_link, name="reset-link"),
    path(
        "reset/<slug:uidb64>/<slug:token>/", accounts.ResetPassword.as_view(), name="reset-password"
    ),
    path("campaigns/new/", campaigns.new, name="new-campaign"),
    path(f"{CAMPAIGN}/delete/", campaigns.delete, name="delete-campaign"),
    path(f"{CAMPAIGN}/rules/", campaigns.rules, name="rules"),
    path(f"{CAMPAIGN}/say/", chat.say, name="say"),
    path(f"{CAMPAIGN}/dice/", chat.dice, name="dice"),
    path(f"{CAMPAIGN}/people/", members.people, name="people"),
    path(f"{CAMPAIGN}/log/", log.log, name="log"),
    path(f"{CAMPAIGN}/stream/", log.stream, name="stream"),
    path(f"{CAMPAIGN}/tables/", tables.tables, name="tables"),
    path(f"{CAMPAIGN}/tables/pick/", tables.pick, name="pick-table"),
    path(f"{CAMPAIGN}/tables/new/", tables.edit, name="new-table"),
    path(f"{CAMPAIGN}/tables/preview/", tables.preview, name="table-preview"),
    path(f"{TABLE}/", tables.edit, name="table"),
    path(f"{TABLE}/roll/", tables.roll, name="roll-on-table"),
    path(f"{TABLE}/delete/", tables.delete, name="delete-table"),
    path("members/<slug:member_id>/role/", members.change_role, name="change-role"),
    path("members/<slug:member_id>/remove/", members.remove, name="remove-member"),
]

api = [
    path("me/", accounts_api.Me.as_view()),
    path("me/password/", accounts_api.Password.as_view()),
    path("me/tokens/", tokens_api.Tokens.as_view()),
    path("me/tokens/<slug:token_id>/", tokens_api.RevokeToken.as_view()),
    path(f"{CAMPAIGN}/webhooks/", webhooks_api.Webhooks.as_view()),
    path(f"{WEBHOOK}/", webhooks_api.WebhookDetail.as_view()),
    path(f"{WEBHOOK}/resume/", webhooks_api.ResumeWebhook.as_view()),
    path("accounts/", accounts_api.Accounts.as_view()),
    path("accounts/<slug:user_id>/reset-link/", accounts_api.ResetLink.as_view()),
    path("campaigns/", campaigns_api.Campaigns.as_view()),
    path(f"{CAMPAIGN}/delete/", campaigns_api.DeleteCampaign.as_view()),
    path(f"{CAMPAIGN}/messages/", chat_api.Messages.as_view()),
    path(f"{CAMPAIGN}/dice/", chat_api.FreeDice.as_view()),
    path(f"{CAMPAIGN}/members/", members_api.Members.as_view()),
    path(f"{CAMPAIGN}/log/", log_api.Log.as_view()),
    path(f"{CAMPAIGN}/stream/", log_api.Stream.as_view()),
    path(f"{CAMPAIGN}/tables/", tables_api.Tables.as_view()),
    path(f"{CAMPAIGN}/table-preview/", tables_api.TablePreview.as_view()),
    path(f"{TABLE}/", tables_api.TableDetail.as_view()),
    path(f"{TABLE}/roll/", tables_api.RollOnTable.as_view()),
    path("members/<slug:member_id>/", members_api.Member.as_view()),
]
