"""Whether a host is away, when the guests are on another process."""

from tests.served_party import Party


def test_a_guest_is_told_that_the_host_is_away_and_is_given_the_buttons(two_servers):
    one, other = two_servers
    party = Party(one, ["Anna", "Bo"])
    anna, bo = party.guests
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in bo.cookies.items())}

    def wait_for(socket, text, shows=True):
        while (text in socket.recv(timeout=30)) != shows:
            pass

    def skip_a_minute():
        for server in two_servers:
            server.skip(60)

    with other.watch(f"{party.path}/live", additional_headers=cookie) as socket:
        skip_a_minute()
        wait_for(socket, "Take over")
        assert anna.post(f"{party.path}/here").status_code == 204
        wait_for(socket, "Take over", shows=False)
        skip_a_minute()
        wait_for(socket, "Take over")
        bo.post(f"{party.path}/door", data={"do": "take-over"})
        wait_for(socket, "data-presence")
        anna.post(f"{party.path}/door", data={"do": "take-back"})
        wait_for(socket, "data-presence", shows=False)
