"""What the app needs of the proxy, the containers and the workflow around it."""

from pathlib import Path

import yaml

from turtleking.server.run import configuration
from turtleking.server.settings import Settings

ROOT = Path(__file__).parents[2]
CADDYS_IDLE_SECONDS = 120
FIRST_ON_NODE_24 = {
    "actions/checkout": 5,
    "actions/deploy-pages": 5,
    "actions/upload-pages-artifact": 5,
}


def read(name):
    return yaml.safe_load((ROOT / name).read_text("utf-8"))


def test_the_proxy_is_the_first_to_close_an_idle_connection():
    assert configuration(Settings("sqlite:///games.db")).timeout_keep_alive > CADDYS_IDLE_SECONDS


def test_the_proxy_is_on_a_network_that_shows_it_ipv6_addresses():
    compose = read("compose.yaml")
    for name in compose["services"]["proxy"].get("networks", ["default"]):
        assert compose["networks"][name]["enable_ipv6"]


def test_each_ipv6_household_has_a_limit_of_its_own(own_server):
    def guess(address):
        return own_server.http.get("/j/ACDEFH", headers={"X-Forwarded-For": address}).status_code

    assert {guess(f"2001:db8:0:1::{phone}") for phone in range(300)} == {404}
    assert (guess("2001:db8:0:1:ffff::1"), guess("2001:db8:0:2::1")) == (429, 404)


def test_the_workflow_uses_no_action_that_runs_on_node_20():
    jobs = read(".github/workflows/pages.yml")["jobs"].values()
    used = dict(step["uses"].split("@v") for job in jobs for step in job["steps"] if "uses" in step)
    assert [name for name, major in used.items() if int(major) < FIRST_ON_NODE_24[name]] == []
