import pytest

from tests.rules.xml_games import said
from tests.starter.lists import pick


def ally(name, trait="Apparitions", **more):
    return pick(name, faction="Cursed Founding", trait=trait, **more)


def test_only_a_host_takes_allies(epic_list):
    report = epic_list("Tank Company", ally("Scout"), faction="Steel Legion")
    message = (
        "Only a Space Marine Chapter may take Cursed Founding allies, "
        "and this army is Steel Legion. Remove Scout."
    )
    assert said(report) == [("ally-host", ["d2"], message)]


def test_barred_detachments_serve_only_in_their_own_army(epic_list):
    report = epic_list(ally("Cursed Knights"), ally("Scout"), ally("Abominations"), limit=3000)
    message = "Cursed Knights and Abominations cannot be taken as allies. Remove them."
    assert said(report) == [("ally-barred", ["d1", "d3"], message)]
    assert not said(epic_list("Cursed Knights", ally("Scout"), faction="Cursed Founding"))


def test_missing_and_mixed_traits_name_only_their_own_offenders(epic_list):
    report = epic_list(ally("Scout"), ally("Bike", None), ally("Assault", "berserkers"), limit=3000)
    mixed = (
        "All allies need the same Chapter Trait, and these have 2: "
        "Apparitions for Scout; Berserkers for Assault. Give them all one."
    )
    assert said(report) == [
        ("ally-trait-missing", ["d2"], "Every ally needs a Chapter Trait. Choose one for Bike."),
        ("ally-trait-mixed", ["d1", "d3"], mixed),
    ]


@pytest.mark.parametrize(("limit", "legal"), [(600, True), (599, False), (599.5, False)])
def test_the_share_is_an_exact_third_and_includes_upgrades(epic_list, limit, legal):
    assert epic_list(ally("Scout", units=["Commander"]), limit=limit).legal is legal


def test_the_share_gives_its_numbers(epic_list):
    message = (
        "Allies cost 375 points, 42 over the 333 allowed (a third of the 1,000 limit). "
        "Drop or trim Thunderhawk or Assault."
    )
    report = epic_list("Tactical", ally("Thunderhawk", ref="hawk"), ally("Assault"), limit=1000)
    assert said(report) == [("ally-share", ["hawk", "d3"], message)]


def test_without_a_limit_the_share_is_of_the_total(epic_list):
    assert epic_list("Scout", "Bike", ally("Scout")).legal
    assert "a third of the 425 total" in said(epic_list("Tactical", ally("Scout")))[0][2]


def test_other_factions_cannot_be_allies(epic_list):
    message = "Steel Legion detachments cannot be allies. Remove Tank Company."
    assert said(epic_list(pick("Tank Company", faction="Steel Legion"))) == [
        ("unavailable", ["d1"], message)
    ]


def test_a_trait_must_be_on_offer(epic_list):
    report = epic_list(pick("Scout", trait="Apparitions"), ally("Bike", "Aparitions"), limit=900)
    (first, _, refusal), (second, _, hint) = said(report)
    assert (first, second) == ("unavailable", "unknown-name")
    assert refusal == "Space Marines detachments take no trait. Remove Apparitions from Scout."
    assert hint.endswith("Did you mean Apparitions?")


def test_a_trait_that_is_not_on_offer_has_no_effect(epic_list, starter_games):
    flyer = next(t.id for t in starter_games["epic"].system.traits if t.name == "Flyer")
    report = epic_list(pick("Scout", trait=flyer), pick("Bike", carried_by="d1"))
    assert said(report, "transport-invalid")
