"""Says where the numbers in Min and Max come from, when that is not plain to see."""

from collections.abc import Callable, Iterator

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from msgspec.structs import replace

from armybuilder.editor.admin.bounds.in_force import InForce, Source
from armybuilder.editor.admin.logic.owners import Owner
from armybuilder.editor.admin.pages import joined
from rules.catalogue.logic import Limit
from rules.numbers import pretty

_MAX_SENTENCE = 240


def notes(in_force: InForce, is_usual: Callable[[Limit], bool]) -> Iterator[SafeString]:
    """`is_usual` says whether a limit counts just what the form's labels say."""
    layers = in_force.layers
    for end in ("min", "max"):
        sources = in_force.sources(end)
        on = [source for source in sources if source.is_on]
        for source in sources:
            elsewhere = source.layer is not layers.own and not source.layer.inherited
            unseen = source.is_on and (source is not on[0] or not is_usual(source.limit))
            conditional = any(e.conditions or e.repeats for e, _ in source.applied)
            if unseen or conditional or (source.is_on and (elsewhere or source.dormant)):
                yield joined(_sentences(in_force, source), " ")


def _sentences(in_force: InForce, source: Source) -> Iterator[str]:
    layers, layer = in_force.layers, source.layer
    owner = Owner(layer.row, layers.scope)
    value = source.value if source.is_on else -1
    said = owner.sentences.limit(replace(source.limit, type=source.end, value=value))
    if layer in layers.traits:
        pattern = '{}, from the trait <a href="{}">{}</a>.'
        yield format_html(pattern, said.removesuffix("."), owner.admin_url, owner.name)
    elif layer is layers.own or layer.inherited:
        yield said
    else:
        pattern = '{}, from the <a href="{}">settings for {}</a>.'
        yield format_html(pattern, said.removesuffix("."), owner.url, layer.row.faction)
    if conditional := [(e, h) for e, h in source.applied if e.conditions or e.repeats]:
        yield f"That is with nothing else in a list of {pretty(in_force.plain_list.points)} points."
        for effect, holder in () if layers.is_shared(layer) else conditional:
            speaker = Owner(holder.row, layers.scope)
            whole = replace(effect.modifier, conditions=effect.conditions, repeats=effect.repeats)
            sentence = speaker.sentences.modifier(whole, speaker.spoken)
            yield f"Another number replaces “{Truncator(sentence).chars(_MAX_SENTENCE)}”"
    if source.dormant:
        url = Owner(source.dormant[-1].row, layers.scope).url
        yield format_html('<a href="{}">Modifiers</a> change it in some lists.', url)
