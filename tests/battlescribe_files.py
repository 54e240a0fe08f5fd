"""Small BattleScribe files and archives."""

import io
import zipfile


def system(name="Skirmish", revision=1, system_id="sys"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <gameSystem id="{system_id}" name="{name}" revision="{revision}" authorName="The club">
      <costTypes><costType id="p" name="pts"/></costTypes>
      <forceEntries><forceEntry id="band" name="Warband"/></forceEntries>
    </gameSystem>""".encode()


def catalogue(name="Orcs", revision=1, faction_id=None, system_id="sys", more="", **prices):
    """Each of `prices` is a unit."""
    units = "".join(
        f"""<selectionEntry id="{unit}" name="{unit.title()}" type="unit">
          <costs><cost typeId="p" value="{points}"/></costs></selectionEntry>"""
        for unit, points in (prices or {"boss": 50}).items()
    )
    return f"""<catalogue id="{faction_id or name.lower()}" name="{name}" revision="{revision}"
      gameSystemId="{system_id}"><selectionEntries>{units}</selectionEntries>{more}
    </catalogue>""".encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
