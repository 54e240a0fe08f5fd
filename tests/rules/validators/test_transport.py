import pytest

from tests.rules.xml_games import said
from tests.starter.lists import pick

ALLY = {"faction": "Cursed Founding", "trait": "Apparitions"}


def aboard(name, **more):
    return pick(name, carried_by="d1", **more)


@pytest.mark.parametrize(
    ("carrier", "passenger", "reason"),
    [
        ("Tactical", aboard("Scout"), "Tactical is not a transport, so it cannot carry Scout."),
        (
            "Landing Craft",
            aboard("Thunderhawk"),
            "Landing Craft cannot carry Thunderhawk, which is a transport itself.",
        ),
        (
            "Thunderhawk",
            aboard("Terminator", units=["Dreadnought"], **ALLY),
            "Thunderhawk carries only Space Marines, and Terminator is Cursed Founding.",
        ),
    ],
)
def test_a_wrong_passenger_is_invalid_and_takes_no_room(epic_list, carrier, passenger, reason):
    assert said(epic_list(carrier, passenger, limit=3000)) == [
        ("transport-invalid", ["d2", "d1"], f"{reason} Unload {passenger['name']}.")
    ]


def test_nothing_carries_itself(epic_list):
    assert said(epic_list(aboard("Thunderhawk"))) == [
        ("transport-invalid", ["d1"], "Thunderhawk cannot carry itself. Unload Thunderhawk.")
    ]


def test_an_upgrade_rides_only_with_its_detachment(epic_list):
    report = epic_list("Thunderhawk", aboard("Tactical", units=[aboard("Dreadnought")]))
    [(code, refs, message)] = said(report)
    assert (code, refs) == ("transport-invalid", ["u1", "d1"])
    assert "Dreadnought is part of Tactical" in message


def test_a_full_transport_gives_its_numbers(epic_list):
    message = (
        "Thunderhawk carries 10 infantry, 2 more than the 8 that it has room for. "
        "Unload Tactical or Scout."
    )
    assert said(epic_list("Thunderhawk", aboard("Tactical"), aboard("Scout"))) == [
        ("transport-full", ["d1", "d2", "d3"], message)
    ]


def test_each_kind_of_room_is_counted_apart(epic_list):
    [(code, _, message)] = said(epic_list("Thunderhawk", aboard("Scout", units=["Razorback"])))
    assert code == "transport-full"
    assert "has no room for any" in message
