from tests.browser.test_live_sheet import play_through_bad_wifi


def test_phones_split_between_two_servers_end_on_the_same_sheet(phones, two_servers):
    play_through_bad_wifi(phones, *two_servers)
