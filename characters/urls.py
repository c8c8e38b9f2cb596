from django.urls import path

from campaign.urls import CAMPAIGN
from characters import cast
from characters.charts import api as charts_api
from characters.creation import pages as creation
from characters.files import api as files_api
from characters.files import pages as files
from characters.invites import api as invites_api
from characters.invites import pages as invites
from characters.ledger import api as ledger_api
from characters.ledger import pages as ledger
from characters.library import api as library_api
from characters.library import pages as library
from characters.memorial import api as memorial_api
from characters.memorial import pages as memorial
from characters.npcs import api as npcs_api
from characters.npcs import pages as npcs
from characters.settings import api as settings_api
from characters.settings import pages as settings
from characters.sheets import api as sheets_api
from characters.sheets import pages as sheets
from characters.withheld import api as withheld_api
from characters.withheld import pages as withheld

CHARACTER = "characters/<slug:character_id>"
BLIND_ROLL = "blind-rolls/<slug:roll_id>"
REVEAL, DISCARD = {"verdict": "reveal"}, {"verdict": "discard"}

pages = [
    path(f"{CHARACTER}/actions/<slug:key>/", sheets.action, name="action"),
    path(f"{CHARACTER}/actions/<slug:key>/odds/", sheets.odds, name="odds"),
    path(f"{CHARACTER}/working/<str:key>/", sheets.working, name="working"),
    path(f"{CHARACTER}/revise/", creation.revise, name="revise"),
    path(f"{CHARACTER}/hand-over/", sheets.hand_over, name="hand-over"),
    path(f"{CHARACTER}/write/<slug:field>/", files.write, name="write"),
    path(f"{CHARACTER}/portrait/", files.portrait, name="portrait"),
    path(f"{CHARACTER}/ledger/", ledger.show, name="ledger"),
    path(f"{CHARACTER}/copy/", npcs.copy, name="copy"),
    path(f"{CHARACTER}/delete/", npcs.delete, name="delete-character"),
    path(f"{CAMPAIGN}/actions/<slug:key>/", sheets.action_on_many, name="action-on-many"),
    path(f"{CAMPAIGN}/characters/", cast.cast, name="cast"),
    path(f"{CAMPAIGN}/memorial/", memorial.wall, name="memorial"),
    path(f"{CAMPAIGN}/characters/new/", creation.new, name="new-character"),
    path(f"{CAMPAIGN}/characters/new-npc/", npcs.new, name="new-npc"),
    path(f"{CAMPAIGN}/library/", library.library, name="library"),
    path(f"{CAMPAIGN}/new-listing/", library.edit, name="new-listing"),
    path(f"{CAMPAIGN}/library/<str:key>/", library.edit, name="listing"),
    path(f"{CAMPAIGN}/library/<str:key>/delete/", library.delete, name="delete-listing"),
    path(f"{CAMPAIGN}/settings/", settings.settings, name="settings"),
    path(f"{CAMPAIGN}/invites/", invites.create, name="create-invite"),
    path("invites/<slug:code>/revoke/", invites.revoke, name="revoke-invite"),
    path("join/<slug:code>/", invites.join, name="join"),
    path(f"{BLIND_ROLL}/reveal/", withheld.decide, REVEAL, name="reveal-roll"),
    path(f"{BLIND_ROLL}/discard/", withheld.decide, DISCARD, name="discard-roll"),
    path(f"{CAMPAIGN}/blind-rolls/", withheld.decide_on_many, name="decide-rolls"),
]

api = [
    path(f"{CHARACTER}/", sheets_api.Sheet.as_view()),
    path(f"{CAMPAIGN}/", settings_api.CampaignDetail.as_view()),
    path(f"{CAMPAIGN}/characters/", sheets_api.Characters.as_view()),
    path(f"{CAMPAIGN}/characters/preview/", sheets_api.Preview.as_view()),
    path(f"{CAMPAIGN}/actions/<slug:key>/", sheets_api.PerformOnMany.as_view()),
    path(f"{CAMPAIGN}/library/", library_api.Library.as_view()),
    path(f"{CAMPAIGN}/library/<str:key>/", library_api.LibraryListing.as_view()),
    path(f"{CAMPAIGN}/invites/", invites_api.Invites.as_view()),
    path(f"{CAMPAIGN}/blind-rolls/", withheld_api.BlindRolls.as_view()),
    path(f"{CHARACTER}/working/", sheets_api.Working.as_view()),
    path(f"{CHARACTER}/ledger/", ledger_api.Ledger.as_view()),
    path(f"{CHARACTER}/chart/", charts_api.CharacterChart.as_view()),
    path(f"{CAMPAIGN}/memorial/", memorial_api.Memorial.as_view()),
    path(f"{CHARACTER}/portrait/", files_api.CharacterPortrait.as_view()),
    *sheets_api.action_routes(),
    path(f"{CHARACTER}/actions/hand_over/", sheets_api.HandOver.as_view()),
    path(f"{CHARACTER}/actions/copy/", npcs_api.CopyNpc.as_view()),
    path("invites/<slug:code>/", invites_api.RevokeInvite.as_view()),
    path("invites/<slug:code>/accept/", invites_api.AcceptInvite.as_view()),
    path(f"{BLIND_ROLL}/reveal/", withheld_api.DecideRoll.as_view(), REVEAL),
    path(f"{BLIND_ROLL}/discard/", withheld_api.DecideRoll.as_view(), DISCARD),
]
