import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from car1_app.page.access import AccessCheck
from car1_app.page.requests import Refusal, read_request

LOCAL = AccessCheck.for_host("127.0.0.1")


@pytest.mark.parametrize("host", ["127.0.0.1:8642", "localhost:9000", "[::1]:8642", "localhost"])
def test_this_machine_is_admitted_by_any_of_its_names_and_through_a_tunnel(host):
    assert LOCAL.admit("/live", [host], [f"http://{host}"]) == "live"
    assert LOCAL.admit("/?from=bookmark", [host], []) == ""


@pytest.mark.parametrize(
    ("hosts", "origins"),
    [
        (["127.0.0.1:8642"], ["http://other.example"]),
        (["127.0.0.1:8642"], ["http://127.0.0.1:3000"]),
        (["127.0.0.1:8642"], ["null"]),
        (["other.example:8642"], ["http://other.example:8642"]),
        (["127.0.0.1.other.example"], []),
        (["[broken"], []),
        (["localhost", "other.example"], []),
        ([], []),
    ],
)
def test_other_sites_are_refused(hosts, origins):
    assert LOCAL.admit("/live", hosts, origins) is None


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.7", "robot.local"])
def test_serving_other_hosts_takes_a_token_and_still_checks_the_origin(host):
    access = AccessCheck.for_host(host)
    assert access.admit(f"{access.root}live", ["robot.local"], ["https://robot.local"]) == "live"
    assert access.admit(f"{access.root}live", ["robot.local"], ["http://other.example"]) is None
    assert access.admit("/live", ["localhost"], []) is None
    assert access.token != AccessCheck.for_host(host).token


@seed(1)
@given(st.text())
def test_no_path_without_the_token_is_admitted(path):
    assert AccessCheck("secret-token").admit(path, ["robot.local"], []) is None


@pytest.mark.parametrize(
    "message", ["", "[]", '{"do": "fly"}', '{"do": "go", "x": NaN, "y": 0}', '{"do": "say"}', b"1"]
)
def test_a_request_that_cannot_be_read_is_refused(message):
    with pytest.raises(Refusal, match="bad_request"):
        read_request(message)
