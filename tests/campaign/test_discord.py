import logging
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from blackfile.tasks import work_through_due
from campaign.models import Webhook
from campaign.webhooks import delivery
from tests.support.api import Game
from tests.support.discord import SECRETS, URLS, Discord, answers, hangs, never_ends
from tests.support.routes import OPERATIONS, furnish
from tests.support.services import free_port
from tests.support.stored import everything_stored, text_of

TABLE = URLS["table"]


def tick():
    assert work_through_due() == 0


@pytest.fixture
def discord(settings):
    with Discord() as mock:
        settings.DISCORD_ORIGIN = mock.origin
        yield mock


@pytest.fixture
def connect(game, gm, discord, world_clock):
    def connect_and_clear(audience):
        gm.call("PUT", f"{game.path}webhooks/{audience}/", {"url": URLS[audience]})
        tick()
        discord.channels.clear()
        discord.requests.clear()

    return connect_and_clear


@pytest.fixture
def say(game, player, connect):
    """Ana speaks at a table that has a channel."""
    connect("table")
    return lambda text: player.post(f"{game.path}messages/", text=text)


@pytest.fixture
def status(game, gm):
    return lambda: gm.get(f"{game.path}webhooks/table/")


@pytest.fixture
def after(world_clock):
    def wait_then_tick(**span):
        world_clock.shift(timedelta(**span))
        tick()

    return wait_then_tick


class TestMessages:
    def test_a_channel_starts_from_now_and_is_asked_as_discord_wants(self, game, gm, discord):
        gm.post(f"{game.path}messages/", text="Old news")
        gm.call("PUT", f"{game.path}webhooks/table/", {"url": TABLE})
        tick()
        (request,) = discord.requests
        assert request.query == {"wait": ["true"]}
        assert request.body["allowed_mentions"] == {"parse": []}
        assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", request.headers["User-Agent"])
        assert len(discord.lines("table")) == 1
        assert "Old news" not in request.body["content"]

    def test_a_burst_arrives_once_in_order_and_in_few_messages(self, discord, say, status):
        words = [f"{number} {'x' * 90}" for number in range(60)]
        for each in words:
            say(each)
        assert (status()["waiting"], discord.requests) == (60, [])
        tick()
        tick()
        assert discord.lines("table") == [f"ana: {each}" for each in words]
        assert len(discord.requests) == 3
        assert (status()["status"], status()["waiting"]) == ("ok", 0)

    @pytest.mark.parametrize("text", ["*" * 2000, "🎲" * 2000, "a_b " * 499], ids=["*", "🎲", "_"])
    def test_a_long_entry_arrives_whole_across_a_failure(self, discord, say, after, text):
        say(text)
        say("Next")
        discord.upcoming += [lambda handler: handler.execute(), answers(502)]
        tick()
        after(minutes=1)
        assert "".join(discord.lines("table")).replace(" ", "") == (
            f"ana:{text}ana:Next".replace(" ", "")
        )

    def test_a_long_entry_breaks_between_words(self, discord, say):
        say("tentacle " * 220)
        tick()
        assert " ".join(discord.lines("table")).split() == ["ana:"] + ["tentacle"] * 220

    def test_markdown_and_mentions_are_escaped(self, discord, say):
        say(r"@everyone <@1> **b** _i_ ~~s~~ ||x|| `c` [l](u) \ ok")
        tick()
        assert discord.channels["table"] == [
            r"ana: \@everyone \<\@1\> \*\*b\*\* \_i\_ \~\~s\~\~ \|\|x\|\| \`c\` \[l\](u) \\ ok"
        ]

    @pytest.mark.parametrize(
        ("name", "sent"), [("# A", r"\# A"), ("- A", r"\- A"), ("1. A", r"1\. A"), ("> A", r"\> A")]
    )
    def test_a_name_cannot_start_a_heading_or_a_list(self, game, discord, say, name, sent):
        game.character(name=name)
        tick()
        assert discord.channels["table"][0].startswith(sent)

    def test_each_channel_gets_what_its_readers_see(
        self, game, gm, player, other, discord, connect
    ):
        connect("table")
        connect("gm")
        seen = {"table": len(game.log(other)), "gm": len(game.log())}
        hero = game.character(player)
        player.act(hero, "roll", skill="sneak", secrecy="blind")
        player.act(hero, "roll", skill="sneak", secrecy="private")
        player.act(hero, "damage", amount=4, lethal=True)
        gm.act(hero, "add_effect", name="Amulet", secret={"note": "Cursed", "all": -1})
        player.post(f"{game.path}messages/", text="Whispered", to="gm")
        gm.act(game.character(name="Lurker", kind="npc"), "damage", amount=1)
        tick()
        for channel, reader in [("table", other), ("gm", gm)]:
            assert discord.lines(channel) == [
                " ".join([entry["text"], *(note["text"] for note in entry["notes"])])
                for entry in game.log(reader)[seen[channel] :]
            ]
        for secret in ("Cursed", "Whispered", "Lurker"):
            assert [name for name in URLS if secret in str(discord.channels[name])] == ["gm"]

    def test_no_other_campaign_and_nothing_after_disconnecting(self, game, gm, discord, say):
        gm.post(f"{Game(gm).path}messages/", text="Elsewhere")
        tick()
        say("Unsent")
        gm.call("DELETE", f"{game.path}webhooks/table/")
        tick()
        assert discord.requests == []
        assert SECRETS["table"] not in everything_stored()

    def test_a_second_worker_sends_nothing_meanwhile(self, game, discord, say, monkeypatch):
        post = delivery.discord.post

        def post_as_another_worker_starts(*arguments):
            delivery.deliver(game.id)
            return post(*arguments)

        monkeypatch.setattr(delivery.discord, "post", post_as_another_worker_starts)
        say("Once")
        tick()
        assert discord.channels["table"] == ["ana: Once"]


class TestFailures:
    @pytest.mark.parametrize(
        "limit",
        [
            answers(429, {"retry_after": 64.5, "global": False}),
            answers(429, "<html>", Retry_After="64.5"),
        ],
        ids=["body", "header"],
    )
    def test_a_429_is_waited_out(self, discord, say, status, after, limit):
        discord.upcoming.append(limit)
        say("First")
        tick()
        say("Second")
        after(seconds=64.4)
        assert (len(discord.requests), status()["status"]) == (1, "retrying")
        after(seconds=0.2)
        assert discord.lines("table") == ["ana: First", "ana: Second"]
        assert (status()["status"], status()["problem"]) == ("ok", "")

    def test_an_empty_bucket_is_waited_out(self, discord, say, after):
        bucket = {"X_RateLimit_Remaining": "0", "X_RateLimit_Reset_After": "10"}
        discord.upcoming.append(lambda handler: handler.execute(**bucket))
        say("First")
        tick()
        say("Second")
        after(seconds=9)
        assert discord.lines("table") == ["ana: First"]
        after(seconds=2)
        assert discord.lines("table") == ["ana: First", "ana: Second"]

    @pytest.mark.parametrize("code", [401, 403, 404, 302, 307])
    def test_a_refusal_or_redirect_stops_it(self, game, gm, discord, say, status, after, code):
        discord.upcoming.append(answers(code, Location=f"{discord.origin}/elsewhere"))
        say("First")
        tick()
        say("Second")
        after(days=1)
        assert len(discord.requests) == 1
        assert (status()["status"], status()["waiting"]) == ("stopped", 2)
        assert status()["problem"] in gm.browser.get(f"/{game.path}webhooks/").text
        assert str(code) in status()["problem"]

    def test_a_refused_message_does_not_hold_up_the_rest(self, discord, say, status):
        discord.upcoming.append(answers(400))
        say("Filtered")
        tick()
        assert "400" in status()["problem"]
        say("Fine")
        tick()
        assert discord.lines("table") == ["ana: Fine"]

    @pytest.mark.parametrize("failure", [answers(500), answers(429, {"retry_after": 30})])
    def test_retries_are_bounded(self, game, gm, discord, say, status, after, failure):
        discord.upcoming += [failure] * 10
        say("Late")
        for _ in range(15):
            after(hours=1)
        assert (len(discord.requests), status()["status"]) == (10, "stopped")
        assert gm.post(f"{game.path}webhooks/table/resume/")["status"] == "ok"
        tick()
        assert discord.lines("table") == ["ana: Late"]

    def test_the_gm_can_skip_what_piled_up(self, game, gm, discord, say):
        discord.upcoming.append(answers(404))
        say("Old")
        tick()
        gm.browser.post(f"/{game.path}webhooks/table/resume/", {"skip": "true"})
        say("New")
        tick()
        assert discord.lines("table") == ["ana: New"]

    @pytest.mark.parametrize(
        ("reply", "expected"),
        [(hangs, "retrying"), (never_ends(429), "retrying"), (never_ends(200), "ok")],
        ids=["silent", "endless 429", "endless 200"],
    )
    def test_time_and_size_are_capped(self, discord, say, status, monkeypatch, reply, expected):
        if reply is hangs:
            monkeypatch.setattr(delivery.discord, "TIMEOUT_SECONDS", 0.2)
        discord.upcoming.append(reply)
        say("Hello")
        tick()
        assert status()["status"] == expected
        assert ("did not answer" in status()["problem"]) == (reply is hangs)

    def test_a_delivery_in_flight_keeps_the_reason_for_a_stop(self, say, status, monkeypatch):
        post = delivery.discord.post

        def post_as_it_is_stopped(*arguments):
            Webhook.objects.update(stopped=True, problem="A GM has left.")
            return post(*arguments)

        monkeypatch.setattr(delivery.discord, "post", post_as_it_is_stopped)
        say("Hello")
        tick()
        assert (status()["status"], status()["problem"]) == ("stopped", "A GM has left.")

    def test_the_gms_channel_stops_when_a_gm_leaves(self, game, gm, other, discord, connect):
        member = f"members/{game.member_id(other)}/"
        gm.patch(member, role="gm")
        connect("gm")
        gm.patch(member, role="player")
        tick()
        assert (discord.requests, gm.get(f"{game.path}webhooks/gm/")["status"]) == ([], "stopped")


class TestTheUrl:
    """These only save an address. Nothing is delivered."""

    @pytest.mark.parametrize(
        "url",
        [
            TABLE.replace("https", "http"),
            *(
                TABLE.replace("discord.com", host)
                for host in (
                    "example.invalid",
                    "127.0.0.1",
                    "discord.com.example.invalid",
                    "discord.com@example.invalid",
                    "example.invalid/discord.com",
                    "discord.com:8443",
                    "di\N{LATIN SMALL LETTER LONG S}cord.com",
                )
            ),
            TABLE.replace("webhooks", "channels"),
            TABLE + "/../../../users/@me",
            TABLE + "/slack",
            TABLE + "\nHost: example.invalid",
            "",
        ],
    )
    def test_only_discords_own_is_accepted(self, game, gm, url):
        refused = gm.refused("PUT", f"{game.path}webhooks/table/", {"url": url})
        assert (refused.status, refused.attr) == (400, "url")
        assert SECRETS["table"] not in refused.detail

    @pytest.mark.parametrize(
        "url",
        [
            TABLE.replace("discord.com", "discordapp.com"),
            TABLE.replace("discord.com/api", "canary.discord.com/api/v10"),
            f" {TABLE}/?wait=false\n",
        ],
    )
    def test_its_other_spellings_are_the_same_channel(self, game, gm, url):
        gm.call("PUT", f"{game.path}webhooks/table/", {"url": url})
        assert gm.refused("PUT", f"{game.path}webhooks/gm/", {"url": TABLE}).code == "same_channel"

    def test_only_a_gm_sets_or_sees_one(self, game, player):
        assert player.refused("PUT", f"{game.path}webhooks/gm/", {"url": TABLE}).status == 403
        assert player.refused("GET", f"{game.path}webhooks/").status == 403
        assert player.browser.get(f"/{game.path}webhooks/").status_code == 403


def test_a_thread_is_kept(game, gm, discord):
    gm.call("PUT", f"{game.path}webhooks/table/", {"url": f"{TABLE}?thread_id=42"})
    tick()
    assert discord.requests[0].query == {"thread_id": ["42"], "wait": ["true"]}


def test_the_url_is_in_no_reply_page_log_or_other_table(
    game, gm, player, discord, settings, after, caplog
):
    caplog.set_level(logging.DEBUG)
    ids, key = furnish(game, player), {"Idempotency-Key": "tap"}
    page = f"/{game.path}webhooks/"
    replies = [gm.browser.post(f"{page}gm/", {"url": URLS["gm"]}, headers=key)]
    replies.append(gm.browser.post(f"{page}table/", {"url": f"{TABLE}/mistyped"}))
    replies.append(gm.send("PUT", f"{game.path}webhooks/table/", {"url": TABLE}))
    discord.upcoming.append(answers(500, {"message": TABLE}))
    tick()
    settings.DISCORD_ORIGIN = f"http://127.0.0.1:{free_port()}"
    after(minutes=1)
    replies += [gm.send("GET", each.path(ids)) for each in OPERATIONS if each.method == "GET"]
    replies += [gm.browser.get(page), gm.browser.get(f"{page}gm/")]
    seen = "".join(map(text_of, replies)) + caplog.text + everything_stored(but=[Webhook])
    assert "did not answer" in seen
    assert [secret for secret in SECRETS.values() if secret in seen] == []


class TestReminders:
    @pytest.fixture
    def plan(self, game, gm, connect):
        connect("table")

        def plan_in(**span):
            starts_at = (timezone.now() + timedelta(**span)).isoformat()
            session = gm.post(f"{game.path}sessions/", title="The Vault", starts_at=starts_at)
            return f"sessions/{session['id']}/"

        return plan_in

    @pytest.fixture
    def reminders(self, discord, after):
        def sent_after(**span):
            after(**span)
            return [line for line in discord.lines("table") if line.startswith("Reminder")]

        return sent_after

    def test_one_goes_a_day_before_and_one_an_hour_before(self, plan, reminders):
        plan(hours=48)
        moment = int(datetime.now(UTC).timestamp()) + 48 * 3600
        counts = [len(reminders(minutes=m)) for m in (1439, 2, 0, 1378, 2, 0, 600)]
        assert counts == [0, 1, 1, 1, 2, 2, 2]
        assert all("The Vault" in each and f"<t:{moment}:F>" in each for each in reminders())

    def test_downtime_brings_one_and_none_once_it_is_too_late(self, plan, reminders):
        plan(hours=30)
        plan(hours=48)
        assert len(reminders(hours=47.5)) == len(reminders(minutes=1)) == 1

    def test_short_notice_is_its_own_reminder(self, plan, reminders):
        plan(minutes=30)
        assert reminders(minutes=1) == []

    def test_a_moved_session_is_reminded_of_afresh(self, gm, plan, reminders):
        session = plan(hours=25)
        assert len(reminders(hours=2)) == 1
        gm.patch(session, starts_at=(timezone.now() + timedelta(days=7)).isoformat())
        assert [len(reminders(days=days)) for days in (5, 1.1)] == [1, 2]

    def test_none_for_one_that_was_called_off_or_has_begun(self, gm, plan, reminders):
        gm.call("DELETE", plan(hours=25))
        gm.post(f"{plan(hours=25)}start/")
        assert reminders(hours=2) == []
