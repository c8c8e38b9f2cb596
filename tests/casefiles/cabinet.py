"""Short ways to do what most tests of case files need."""

from urllib.parse import urlencode

from blackfile.tasks import work_through_due
from campaign.models import Membership
from tests.characters.pictures import picture
from tests.support.zips import zipped


def at(file, tail=""):
    return f"files/{file['id']}/{tail}"


def names(targets):
    return [target["name"] for target in targets]


class Cabinet:
    def __init__(self, game):
        self.game, self.gm, self.path = game, game.gm, game.path
        self.pictures = 0

    def write(self, title="The Well", body="", by=None, **fields):
        return (by or self.gm).post(f"{self.path}files/", title=title, body=body, **fields)

    def shared(self, title="The Well", body="", **fields):
        return self.write(title, body, audience="table", **fields)

    def listed(self, reader, what, **query):
        return reader.get(f"{self.path}{what}/?{urlencode(query)}")["results"]

    def titles(self, reader, **query):
        return [file["title"] for file in self.listed(reader, "files", **query)]

    def named(self, title, reader=None):
        reader = reader or self.gm
        [file] = [each for each in self.listed(reader, "files") if each["title"] == title]
        return reader.get(at(file))

    def search(self, reader, q, **query):
        return self.listed(reader, "search", q=q, **query)

    def found(self, reader, q, kind="file"):
        return [hit["title"] for hit in self.search(reader, q, type=kind)]

    def offered(self, reader, q):
        return names(self.listed(reader, "link-names", q=q))

    def upload(self, name, content, by=None):
        return (by or self.gm).upload(f"{self.path}uploads/", name, content)

    def picture(self, name="map.png", by=None):
        """Each is different from the last."""
        self.pictures += 1
        return self.upload(name, picture(side=8 + self.pictures), by)

    def may_fetch(self, reader, upload):
        path = f"uploads/{upload['id']}/"
        statuses = {
            reader.send("GET", path).status_code,
            reader.browser.get(f"/{path}").status_code,
        }
        assert statuses in ({200}, {404})
        return statuses == {200}

    def show(self, **body):
        return self.gm.post(f"{self.path}handouts/", **body)

    def nudges(self, caller):
        return Membership.objects.get(campaign=self.game.id, user=caller.user).nudges

    def start_import(self, files):
        return self.gm.upload(f"{self.path}vault-imports/", "Vault.zip", zipped(files))

    def report(self, job):
        return self.gm.get(f"vault-imports/{job['id']}/")

    def bring(self, files):
        job = self.start_import(files)
        assert work_through_due() == 0
        return self.report(job)
