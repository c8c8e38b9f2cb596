"""Filling in a page's form as a browser would, so that drawing and reading it are both tested."""

import re
from html.parser import HTMLParser
from urllib.parse import urlencode


class Form(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.values, self.open = set(), {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.address = attrs["hx-post"]
        elif tag == "input":
            self.names.add(name)
            if attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs:
                self.values.setdefault(name, []).append(value)
        elif tag in ("select", "textarea"):
            self.names.add(name)
            self.open = self.values.setdefault(name, [])
            self.open.append(None if tag == "select" else "")
        elif tag == "option" and (self.open[-1] is None or "selected" in attrs):
            self.open[-1] = value

    def handle_data(self, data):
        if self.open and self.lasttag == "textarea":
            self.open[-1] += data

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def send(self, caller, typed=None):
        assert set(typed or {}) <= self.names
        body = urlencode(self.values | (typed or {}), doseq=True)
        return caller.browser.post(
            self.address, body, "application/x-www-form-urlencoded", headers={"HX-Request": "true"}
        )


def open_form(caller, address):
    page = caller.browser.get(address)
    assert page.status_code == 200
    return Form(page.text)


def fill_in(caller, address, typed=None):
    reply = open_form(caller, address).send(caller, typed)
    assert reply.status_code == 200, reply.text
    return reply


class Buttons(HTMLParser):
    """The actions that a page's enabled buttons lead to."""

    def __init__(self, page):
        super().__init__()
        self.actions, self.form = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        address = attrs.get("hx-post") or attrs.get("hx-get")
        if tag == "form":
            self.form = address or ""
        elif tag == "button" and "disabled" not in attrs:
            self.actions.update(re.findall(r"/actions/(\w+)/", address or self.form))

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = ""
