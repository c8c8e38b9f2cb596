from django.urls import path

from campaign.urls import CAMPAIGN
from sessions import screens
from sessions.clock import api as clock_api
from sessions.clock import pages as clock
from sessions.encounters import api as encounters_api
from sessions.encounters import pages as encounters
from sessions.free_xp import api as free_xp_api
from sessions.free_xp import pages as free_xp
from sessions.sessions import api as sessions_api
from sessions.sessions import pages as sessions

SESSION = "sessions/<slug:session_id>"
ENCOUNTER = "encounters/<slug:encounter_id>"

pages = [
    path(f"{CAMPAIGN}/", screens.campaign, name="campaign"),
    path(f"{CAMPAIGN}/sessions/start/", sessions.start, name="start-session"),
    path(f"{SESSION}/end/", sessions.end, name="end-session"),
    path(f"{CAMPAIGN}/clock/advance/", clock.advance, name="advance"),
    path(f"{CAMPAIGN}/clock/pace/", clock.pace, name="pace"),
    path(f"{CAMPAIGN}/free-xp/spread/", free_xp.spread, name="spread"),
    path(f"{CAMPAIGN}/encounters/start/", encounters.start, name="open-encounter"),
    path(f"{ENCOUNTER}/end/", encounters.end, name="end-encounter"),
]

api = [
    path(f"{CAMPAIGN}/sessions/", sessions_api.Sessions.as_view()),
    path(f"{SESSION}/", sessions_api.SessionDetail.as_view()),
    path(f"{SESSION}/start/", sessions_api.StartSession.as_view()),
    path(f"{SESSION}/end/", sessions_api.EndSession.as_view()),
    path(f"{CAMPAIGN}/clock/", clock_api.Clock.as_view()),
    path(f"{CAMPAIGN}/clock/advance/", clock_api.Advance.as_view()),
    path(f"{CAMPAIGN}/free-xp/", free_xp_api.Unplaced.as_view()),
    path(f"{CAMPAIGN}/free-xp/spread/", free_xp_api.Spread.as_view()),
    path(f"{CAMPAIGN}/encounters/", encounters_api.Encounters.as_view()),
    path(f"{ENCOUNTER}/end/", encounters_api.EndEncounter.as_view()),
]
