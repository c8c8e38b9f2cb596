"""The `blackfile` command. Django's models can be imported only once it has been set up."""

import os
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
import segno
from django.conf import settings
from django.db import connections
from django.urls import reverse

from blackfile.backups.layout import Manifest
from blackfile.lan import lan_addresses
from blackfile.startup import alone, explained, load_django, prepare_database, prepare_styles
from rules.phrases import counted

if TYPE_CHECKING:
    from campaign.models import User

DEFAULT_PORT = 8000


@click.group()
@click.version_option(package_name="blackfile")
def main() -> None:
    """A campaign manager for horror tabletop games."""


@main.command()
@click.option("--port", default=DEFAULT_PORT, type=click.IntRange(1, 65535), show_default=True)
@click.option("--host", help="The address to listen on, if not 127.0.0.1: for a container.")
@click.option("--lan", is_flag=True, help="Open the server to phones on the same network.")
@click.option("--demo", is_flag=True, help="Add a sample campaign to a site that has none.")
def serve(port: int, host: str | None, lan: bool, demo: bool) -> None:
    """Run the server."""
    host = host or ("0.0.0.0" if lan else "127.0.0.1")  # noqa: S104
    _require_free(host, port)
    if lan:
        _open_to_the_network(port)
    prepare_database()
    prepare_styles()

    from blackfile.demo import add_sample_campaign
    from blackfile.embedded import start_background_threads
    from blackfile.server import Server
    from campaign.accounts.commands import setup_code, site_is_new

    if demo:
        with alone():
            add_sample_campaign()
    address = settings.PUBLIC_URL or f"http://localhost:{port}"
    setup = reverse("setup", args=[setup_code()]) if site_is_new() else None
    connections.close_all()

    def announce() -> None:
        click.echo(f"Blackfile is running at {address}\nIts data is in {settings.DATA}")
        if lan:
            click.echo("\nPhones on this network can scan this:")
            segno.make(address, micro=False).terminal(compact=True)
        if setup:
            click.echo(
                f"\nOpen this link once, to make the admin's account:\n\n  {address}{setup}\n"
            )

    if not settings.REDIS_URL:
        start_background_threads()
    Server(host, port, announce).run()


def _require_free(host: str, port: int) -> None:
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        detail = (
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port or --host."
        )
        raise click.ClickException(detail) from None


def _open_to_the_network(port: int) -> None:
    addresses = lan_addresses()
    if not os.environ.get("BLACKFILE_URL"):
        if not addresses:
            raise click.ClickException(
                "This machine is not on a network. Connect it, or drop --lan."
            )
        os.environ["BLACKFILE_URL"] = f"http://{addresses[0]}:{port}"
    name = socket.gethostname()
    hosts = [os.environ.get("BLACKFILE_OTHER_HOSTS", ""), *addresses, name, f"{name}.local"]
    os.environ["BLACKFILE_OTHER_HOSTS"] = ",".join(filter(None, hosts))


@main.command()
@click.argument("name")
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input.")
def adduser(name: str, password_stdin: bool) -> None:
    """Make an account. The first is the site's admin."""
    prepare_database()

    from campaign.accounts.commands import save_admin, site_is_new
    from campaign.accounts.forms import AccountForm

    form = AccountForm({"username": name})
    if not form.is_valid():
        raise click.ClickException(" ".join(map(str, form.errors["username"])))
    password = sys.stdin.readline().rstrip("\r\n") if password_stdin else None
    if password == "":
        raise click.ClickException("Standard input held no password.")
    user = form.instance
    user.set_password(password)
    if site_is_new():
        save_admin(user)
    else:
        user.save()
    click.echo(f"Added {user}{', as the admin' if user.is_admin else ''}.")
    if password is None:
        click.echo(f"They choose their password at {_reset_url(user)}")


@main.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a new API token for an account."""
    user = _account(name)

    from campaign.tokens.commands import issue_token

    click.echo(issue_token(user).secret)


@main.command()
@click.argument("name")
def revoke_tokens(name: str) -> None:
    """Revoke every API token of an account."""
    revoked, _ = _account(name).api_tokens.all().delete()
    click.echo(f"Revoked: {revoked}.")


@main.command()
@click.argument("name")
def reset_link(name: str) -> None:
    """Print a link with which someone chooses a new password."""
    click.echo(_reset_url(_account(name)))


@main.command()
@click.option("--concurrency", type=click.IntRange(1), default=2, show_default=True)
def worker(concurrency: int) -> None:
    """Run a Celery worker, when REDIS_URL is set."""
    name = f"--hostname=worker-{os.getpid()}@%h"
    _run_celery(
        "worker", name, f"--concurrency={concurrency}", "--without-mingle", "--without-gossip"
    )


@main.command()
def beat() -> None:
    """Run Celery's scheduler, when REDIS_URL is set."""
    _run_celery("beat")


@main.command()
def tick() -> None:
    """Do all due background work now, then exit."""
    prepare_database()

    from blackfile.tasks import work_through_due

    if failures := work_through_due():
        raise click.ClickException(f"Work failed for {failures} of the campaigns; see above.")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole site into FILE, a ZIP. The site can go on running."""
    load_django()

    from blackfile.backups.writing import back_up

    with explained():
        click.echo(f"Backed up {_contents(back_up(file))} to {file}. It holds every secret.")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Bring a backup back on an empty site, on either database."""
    load_django()

    from blackfile.backups import restoring

    with explained(), alone():
        click.echo(f"Restored {_contents(restoring.restore(file))}. Everyone signs in again.")


def _contents(manifest: Manifest) -> str:
    users, campaigns = (manifest.tables[f"campaign.{name}"].rows for name in ("user", "campaign"))
    return f"{counted(users, 'account')} and {counted(campaigns, 'campaign')}"


def _run_celery(*arguments: str) -> None:
    load_django()
    if not settings.REDIS_URL:
        raise click.ClickException("REDIS_URL is not set, so `blackfile serve` does this itself.")

    from blackfile.celery import app

    app.start(list(arguments))


def _account(name: str) -> "User":
    prepare_database()

    from campaign.models import User

    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise click.ClickException(f"Nobody here is called {name}.") from None


def _reset_url(user: "User") -> str:
    from campaign.accounts.commands import reset_path

    return f"{settings.PUBLIC_URL or f'http://localhost:{DEFAULT_PORT}'}{reset_path(user)}"
