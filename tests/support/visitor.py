"""Someone at a browser, as far as cookies and forms go, over real HTTP."""

import httpx

from tests.support.site import PASSWORD


class Visitor(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=120, **options)
        self.origin = url

    def submit(self, path, files=None, **fields):
        if "blackfile_csrf" not in self.cookies:
            self.get("/sign-in/")
        fields["csrfmiddlewaretoken"] = self.cookies["blackfile_csrf"]
        return self.post(path, data=fields, files=files, headers={"Origin": self.origin})

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/sign-in/", username=name, password=password)
