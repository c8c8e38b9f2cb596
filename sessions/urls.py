from django.urls import path

from campaign.urls import CAMPAIGN
from characters.urls import CHARACTER
from sessions import screens, story
from sessions.clock import api as clock_api
from sessions.clock import pages as clock
from sessions.encounters import api as encounters_api
from sessions.encounters import pages as encounters
from sessions.encounters.commands import leave, move_up, next_turn
from sessions.free_xp import api as free_xp_api
from sessions.free_xp import pages as free_xp
from sessions.recaps import api as recaps_api
from sessions.recaps import pages as recaps
from sessions.schedule import api as schedule_api
from sessions.schedule import pages as schedule
from sessions.sessions import api as sessions_api
from sessions.sessions import pages as sessions
from sessions.undo import api as undo_api
from sessions.undo import pages as undo

SESSION = "sessions/<slug:session_id>"
ENCOUNTER = "encounters/<slug:encounter_id>"

pages = [
    path(f"{CHARACTER}/", screens.sheet, name="sheet"),
    path(f"{CAMPAIGN}/", screens.campaign, name="campaign"),
    path(f"{CAMPAIGN}/sessions/start/", sessions.start, name="start-session"),
    path(f"{CHARACTER}/story/", story.story, name="story"),
    path(f"{CAMPAIGN}/sessions/", schedule.sessions, name="sessions"),
    path(f"{CAMPAIGN}/sessions/plan/", schedule.plan, name="plan-session"),
    path(f"{SESSION}/", schedule.session, name="session"),
    path(f"{SESSION}/edit/", schedule.replan, name="edit-session"),
    path(f"{SESSION}/cancel/", schedule.cancel, name="cancel-session"),
    path(f"{SESSION}/answer/", schedule.answer, name="answer-session"),
    path(f"{SESSION}/recap/", recaps.draft, name="draft-recap"),
    path("account/calendar/", schedule.calendar_link, name="calendar-link"),
    path("calendar/<slug:secret>.ics", schedule.calendar, name="calendar"),
    path(f"{SESSION}/end/", sessions.end, name="end-session"),
    path(f"{CAMPAIGN}/clock/advance/", clock.advance, name="advance"),
    path(f"{CAMPAIGN}/clock/pace/", clock.pace, name="pace"),
    path(f"{CAMPAIGN}/free-xp/spread/", free_xp.spread, name="spread"),
    path(f"{CAMPAIGN}/encounters/start/", encounters.start, name="open-encounter"),
    path(f"{ENCOUNTER}/end/", encounters.end, name="end-encounter"),
    path(f"{ENCOUNTER}/join/", encounters.join, name="join-encounter"),
    path(f"{ENCOUNTER}/leave/", encounters.change, {"command": leave}, name="leave-encounter"),
    path(f"{ENCOUNTER}/move-up/", encounters.change, {"command": move_up}, name="move-up"),
    path(f"{ENCOUNTER}/next/", encounters.change, {"command": next_turn}, name="next-turn"),
    path(f"{CAMPAIGN}/clock/round/", clock.one_round, name="round"),
    path(f"{CAMPAIGN}/clock/forecast/", clock.ahead, name="forecast"),
    path("entries/<slug:entry_id>/undo/", undo.undo, name="undo"),
]

api = [
    path(f"{CAMPAIGN}/sessions/", schedule_api.Sessions.as_view()),
    path("me/calendar/", schedule_api.CalendarLink.as_view()),
    path(f"{SESSION}/answer/", schedule_api.AnswerSession.as_view()),
    path(f"{SESSION}/recap/", recaps_api.DraftRecap.as_view()),
    path(f"{SESSION}/", schedule_api.SessionDetail.as_view()),
    path(f"{SESSION}/start/", sessions_api.StartSession.as_view()),
    path(f"{SESSION}/end/", sessions_api.EndSession.as_view()),
    path(f"{CAMPAIGN}/clock/", clock_api.Clock.as_view()),
    path(f"{CAMPAIGN}/clock/advance/", clock_api.Advance.as_view()),
    path(f"{CAMPAIGN}/free-xp/", free_xp_api.Unplaced.as_view()),
    path(f"{CAMPAIGN}/free-xp/spread/", free_xp_api.Spread.as_view()),
    path(f"{CAMPAIGN}/encounters/", encounters_api.Encounters.as_view()),
    path(f"{ENCOUNTER}/end/", encounters_api.EndEncounter.as_view()),
    path(f"{ENCOUNTER}/", encounters_api.EncounterDetail.as_view()),
    path(f"{ENCOUNTER}/join/", encounters_api.Join.as_view()),
    path(f"{ENCOUNTER}/leave/", encounters_api.Leave.as_view()),
    path(f"{ENCOUNTER}/order/", encounters_api.Arrange.as_view()),
    path(f"{ENCOUNTER}/next/", encounters_api.NextTurn.as_view()),
    path(f"{CAMPAIGN}/clock/round/", clock_api.Round.as_view()),
    path(f"{CAMPAIGN}/clock/forecast/", clock_api.Forecast.as_view()),
    path("entries/<slug:entry_id>/undo/", undo_api.UndoEntry.as_view()),
]
