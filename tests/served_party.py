"""A party on a real server, over HTTP."""

import re

import httpx


class Party:
    """A started party with no peek, so that a tap from the host begins each pour."""

    def __init__(self, server, names):
        self.guests = [httpx.Client(base_url=server.url, trust_env=False) for _ in names]
        self.host = self.guests[0]
        for guest in self.guests:
            guest.get("/")
        self.path = self.host.post("/party").headers["location"]
        way = {"app_deals": "True", "app_pours": "True"}
        self.host.post(f"{self.path}/lobby", data={"limit": 30, "peek": "False", **way})
        for guest, name in zip(self.guests, names, strict=True):
            turtle = {"colour": "red", "shell": "dots", "hat": "bow"}
            guest.post(f"{self.path}/join", data={"name": name, **turtle})
        self.host.post(f"{self.path}/start")

    def deal(self):
        """Gives the deal's id and when the water begins to flow."""
        version = re.search(r'data-version="(\d+)"', self.host.get(self.path).text)[1]
        self.host.post(f"{self.path}/felt", data={"do": "deal", "version": version})
        page = self.host.get(self.path).text
        deal, began = (re.search(f'data-{what}="(.+?)"', page)[1] for what in ("pour", "began"))
        return deal, float(began)
