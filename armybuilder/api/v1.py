"""Version 1. Fields and addresses may be added to it, and none may change or go."""

import json
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, NoReturn

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import URLResolver
from django.urls.resolvers import RoutePattern
from ninja import NinjaAPI, Path, Query, Schema
from ninja.errors import ValidationError
from pydantic import Field

from armybuilder.api import schemas
from armybuilder.api.bodies import LIST_BODY, posted_list
from armybuilder.api.planning import plan_json, search
from armybuilder.api.refusals import refusal
from armybuilder.games import models
from armybuilder.games.missing import missing_libraries
from armybuilder.games.releases import current_games
from armybuilder.jobs.models import Job
from armybuilder.jobs.running import job_of, start
from armybuilder.lists import sources
from armybuilder.lists.links import public_url
from armybuilder.presenters.handbook import Handbook
from armybuilder.throttle.limits import PLANNING, charge
from rules.errors import InputError
from rules.evaluation.evaluator import evaluate
from rules.formats.list_file import write_list
from rules.odds import arrival_odds
from rules.odds.combat.question import exact_damage
from rules.odds.forecast import MAX_TURNS
from rules.tree.report import json_number

PREFIX = "/api/v1/"
_MAX_STEPS = 1_000_000

api = NinjaAPI(
    title="Army Builder",
    version="1",
    description="Checks, odds and plans for army lists. It needs no key and reads no cookie.",
    docs_url=None,
    openapi_url=None,
    urls_namespace="api-v1",
)


def _to_gate(request: HttpRequest, error: Any) -> NoReturn:
    raise error


api.add_exception_handler(Exception, _to_gate)
api.add_exception_handler(Http404, _to_gate)


@api.exception_handler(ValidationError)
def _bad_parameters(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (
        f"“{next(p for p in reversed(fault['loc']) if isinstance(p, str))}”: {fault['msg']}."
        for fault in error.errors
    )
    return refusal(400, " ".join(faults))


def _get(path: str, answer: type, name: str, *errors: int) -> Callable[[Any], Any]:
    response = {200: answer} | dict.fromkeys(errors, schemas.Error)
    return api.get(path, response=response, operation_id=name)


def _post(
    path: str, answer: type, name: str, status: int = 200, more_errors: tuple[int, ...] = ()
) -> Callable[[Any], Any]:
    response = {status: answer} | dict.fromkeys((400, 413, 422, 429, *more_errors), schemas.Error)
    return api.post(path, response=response, operation_id=name, openapi_extra=LIST_BODY)


Slug = Annotated[str, Path(examples=["chaos"])]


class UnitsQuery(Schema):
    faction: str = Field("", description="Its key or name. A game with one faction needs none")
    q: str = Field("", description="Words that a unit's name or traits must have")


class ListQuery(Schema):
    game: str = Field("", description="A game's slug or name, in place of the list's own")


class OddsQuery(ListQuery):
    turns: int = Field(6, ge=1, le=MAX_TURNS)
    trigger: list[str] = Field([], description="NAME=CHANCE, with no, yes, 1/2, 0.5 or 50%")


class DamageQuery(ListQuery):
    unit: str = Field(description="The attacker's ref or name")
    target_unit: str = Field(description="The target's ref or name")
    target: str = Field("", description="The code of the target's share link")
    melee: bool = False
    weapon: list[str] = Field([], description="Only these weapons, in this order")
    switches: list[str] = Field([], alias="with", description="Such as cover, or hit+1")


class PlanQuery(ListQuery):
    mode: Literal["fix", "fill"] = Field(description="Make it legal, or spend what is left")
    on: list[Literal["models", "upgrades", "units"]] = Field([], description="What a fill buys")
    seed: int = Field(0, ge=0, le=10**9, description="Another number gives another fill")
    steps: int | None = Field(None, ge=1, le=_MAX_STEPS, description="The search's budget")


@_get("/", schemas.Index, "index")
def index(request: HttpRequest) -> HttpResponse:
    """Where the schema is."""
    return JsonResponse({"version": 1, "openapi": public_url(request, f"{PREFIX}openapi.json")})


@api.get("/openapi.json", include_in_schema=False)
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(api.get_openapi_schema(path_prefix=PREFIX))


def _game_json(game: models.Game) -> dict[str, Any]:
    assert game.current_release
    return {
        "slug": game.slug,
        "name": game.name,
        "edition": game.edition,
        "usual_limit": game.usual_limit,
        "release": {"id": game.current_release.pk, "number": game.current_release.number},
    }


@_get("/games", schemas.Games, "games")
def games(request: HttpRequest) -> HttpResponse:
    """The games of the home page, as they are published."""
    return JsonResponse({"games": [_game_json(g) for g in current_games() if not g.hidden]})


@_get("/games/{slug}", schemas.GameDetail, "game", 404)
def game(request: HttpRequest, slug: Slug) -> HttpResponse:
    """One game, with its factions."""
    found = sources.game_or_404(slug)
    row = next(row for row in current_games() if row.slug == found.info.slug)
    missing = missing_libraries(found)
    factions = [
        {"key": head.key, "name": head.name}
        | ({"missing": missing[head.key]} if head.key in missing else {})
        for head in found.factions
    ]
    return JsonResponse(_game_json(row) | {"factions": factions})


@_get("/games/{slug}/units", schemas.Units, "units", 404, 422)
def units(request: HttpRequest, slug: Slug, query: Query[UnitsQuery]) -> HttpResponse:
    """A faction's units in the current release."""
    game, faction = sources.game_or_404(slug), query.faction
    if not faction and len(game.factions) != 1:
        raise InputError(f"Give a “faction”. {PREFIX}games/{game.info.slug} lists them.")
    try:
        head = game.faction(faction) if faction else game.factions[0]
    except InputError as error:
        raise Http404(str(error)) from None
    found = [
        {
            "id": unit.key,
            "name": unit.name,
            "slot": slot,
            "points": json_number(unit.points),
            "unavailable": unit.hidden,
            "unverified": unit.unverified,
        }
        for slot, section in Handbook(game, head.key).sections(query.q[:100])
        for unit in section
    ]
    about = {"game": game.info.slug, "release": game.release}
    return JsonResponse(about | {"faction": {"key": head.key, "name": head.name}, "units": found})


@_post("/check", schemas.Check, "check")
def check(request: HttpRequest, query: Query[ListQuery]) -> HttpResponse:
    """Whether a list is legal, and why not. An illegal list is a 200 too."""
    loaded = posted_list(request, query.game)
    return JsonResponse(evaluate(loaded.army, loaded.game).as_json())


@_post("/odds", schemas.Odds, "odds")
def odds(request: HttpRequest, query: Query[OddsQuery]) -> HttpResponse:
    """The exact chance that each reserve has arrived by each turn."""
    triggers = {}
    for setting in query.trigger:
        name, _, triggers[name] = setting.rpartition("=")
        if not name.strip():
            raise InputError(f"“trigger” takes NAME=CHANCE, not “{setting[:100]}”.")
    loaded = posted_list(request, query.game)
    report = evaluate(loaded.army, loaded.game)
    return JsonResponse(arrival_odds(report, query.turns, triggers).as_json())


@_post("/damage", schemas.Damage, "damage", more_errors=(404,))
def damage(request: HttpRequest, query: Query[DamageQuery]) -> HttpResponse:
    """What one unit's attacks do to another, exactly.

    The target's list is a form's second file, `target`, or a share link. With neither, it is the
    same list.
    """
    loaded = posted_list(request, query.game)
    mine = theirs = evaluate(loaded.army, loaded.game)
    if request.content_type == "multipart/form-data" and "target" in request.FILES:
        loaded = posted_list(request, query.game, "target")
        theirs = evaluate(loaded.army, loaded.game)
    elif query.target:
        theirs = sources.shared(query.target).report
    # A plus in a query stands for a space.
    switches = [re.sub(r"^(\w+) (?=\d)", r"\1+", switch) for switch in query.switches]
    asked = query.melee, query.weapon, switches
    return JsonResponse(exact_damage(mine, query.unit, theirs, query.target_unit, *asked).as_json())


def _plan_json(request: HttpRequest, job: Job) -> dict[str, Any]:
    return plan_json(job, public_url(request, f"{PREFIX}plan/{job.pk}"))


@_post("/plan", schemas.Search, "startPlan", 202)
def start_plan(request: HttpRequest, query: Query[PlanQuery]) -> HttpResponse:
    """Starts a search that repairs or fills a list. Its `url` has the outcome when it is done."""
    if query.mode == "fix" and (query.on or query.seed):
        raise InputError("“on” and “seed” are for mode=fill.")
    loaded = posted_list(request, query.game)
    charge(request, PLANNING)
    job = start(
        search,
        payload=msgspec.json.encode(loaded.army),
        quick=True,
        visitor=request,
        release=loaded.game.release,
        mode=query.mode,
        kinds=query.on,
        seed=query.seed,
        steps=query.steps,
    )
    answer = _plan_json(request, job)
    return JsonResponse(answer, status=202, headers={"Location": answer["url"]})


@_get("/plan/{id}", schemas.Search, "plan", 404)
def plan(request: HttpRequest, id: str) -> HttpResponse:
    """How far a search has got, and what it found. It is kept for two days."""
    return JsonResponse(_plan_json(request, job_of(search, id)))


@_get("/shared/{token}", schemas.SharedList, "sharedList", 404, 422)
def shared_list(request: HttpRequest, token: str) -> HttpResponse:
    """The list behind a share link, by the code after its /s/."""
    source = sources.shared(token)
    report, faction = source.report, source.report.tree.book.faction
    if models.Release.objects.filter(pk=report.game.release, number=None).exists():
        raise Http404("This list uses a draft of its game's data, which is not published.")
    return JsonResponse(
        {
            "name": source.title,
            "game": report.game.info.slug,
            "release": report.game.release,
            "faction": {"key": faction.key, "name": faction.name},
            "limit": None if report.limit is None else json_number(report.limit),
            "check": report.as_json(),
            "list": json.loads(write_list(report.army, report.game)),
        }
    )


ROUTES = URLResolver(RoutePattern(""), api.urls[0])
