<?xml version="1.0" encoding="UTF-8"?>
<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="sys" name="Skirmish" revision="1">
  <costTypes><costType id="pts" name="pts" defaultCostLimit="500"/><costType id="cp" name="CP"/></costTypes>
  <categoryEntries>
    <categoryEntry id="hero" name="Hero"><constraints><constraint id="heroes" type="min" value="1" field="selections" scope="roster" includeChildForces="true"/></constraints></categoryEntry>
    <categoryEntry id="core" name="Core"/>
  </categoryEntries>
  <forceEntries>
    <forceEntry id="band" name="Warband">
      <categoryLinks>
        <categoryLink id="s1" targetId="hero"><constraints><constraint id="share" type="max" value="40" field="limit::pts" scope="roster" percentValue="true"/></constraints></categoryLink>
        <categoryLink id="s2" targetId="core"/>
      </categoryLinks>
      <forceEntries><forceEntry id="wing" name="Wing"><costs><cost typeId="cp" value="1"/></costs></forceEntry></forceEntries>
    </forceEntry>
  </forceEntries>
</gameSystem>
