from django.urls import path

from campaign.urls import CAMPAIGN
from characters import cast
from characters.creation import pages as creation
from characters.settings import api as settings_api
from characters.settings import pages as settings
from characters.sheets import api as sheets_api
from characters.sheets import pages as sheets

CHARACTER = "characters/<slug:character_id>"

pages = [
    path(f"{CHARACTER}/", sheets.sheet, name="sheet"),
    path(f"{CHARACTER}/actions/<slug:key>/", sheets.action, name="action"),
    path(f"{CHARACTER}/working/<str:key>/", sheets.working, name="working"),
    path(f"{CHARACTER}/revise/", creation.revise, name="revise"),
    path(f"{CHARACTER}/hand-over/", sheets.hand_over, name="hand-over"),
    path(f"{CAMPAIGN}/characters/", cast.cast, name="cast"),
    path(f"{CAMPAIGN}/characters/new/", creation.new, name="new-character"),
    path(f"{CAMPAIGN}/settings/", settings.settings, name="settings"),
]

api = [
    path(f"{CHARACTER}/", sheets_api.Sheet.as_view()),
    *sheets_api.action_routes(),
    path(f"{CHARACTER}/actions/hand_over/", sheets_api.HandOver.as_view()),
    path(f"{CHARACTER}/working/", sheets_api.Working.as_view()),
    path(f"{CAMPAIGN}/", settings_api.CampaignDetail.as_view()),
    path(f"{CAMPAIGN}/characters/", sheets_api.Characters.as_view()),
]
