<?xml version="1.0" encoding="UTF-8"?>
<rulebook format="1" generator="emend 1.0.0" view="redline" paper="A4" order="integer" title="Tide" version="errata">
  <source file="rules.md" sha256="61adf5e07691c53895709bfd71ee19ccb736d181cf01b79c8e1ca99d95a0bbea"/>
  <source file="errata.txt" sha256="02f446588daedb1653970e232f04fbcc251fad927b88c3acb733effc2eb02286"/>
  <layers>
    <layer stage="1" kind="sheet" name="errata" file="errata.txt">
      <change id="edit_1" n="1" status="applied" place="rule 4.1" file="errata.txt" line="1" at="4.1">
        <entry>4.1: Change "two" to "three".</entry>
      </change>
      <change id="edit_2" n="2" status="manual" place="rule 4.2, under &quot;Once&quot;" label="Clarification" file="errata.txt" line="3" at="4.3">
        <entry>4.2: Clarification: Once.</entry>
        <message>it gives a place, and nothing to do there</message>
      </change>
      <change id="edit_3" n="3" status="failed" place="rule 4.2" file="errata.txt" line="5" at="4.3">
        <entry>4.2: Change "x" to "y".</entry>
        <message>"x" is not in that rule</message>
      </change>
      <change id="edit_4" n="4" status="applied" place="rule 4.2" file="errata.txt" line="7" at="4.3">
        <entry>Renumber 4.2 as 4.3.</entry>
      </change>
    </layer>
  </layers>
  <contents/>
  <text>
    <heading id="tide" level="1" rank="0" is-title="yes"><at line="1"/>Tide</heading>
    <p id="4.1" number="4.1" changed="sheet"><page label="3" id="page_3"/><number><at line="2"/>4.1 </number>A ship sails <del change="edit_1" kind="sheet" layer="errata" about="errata, rule 4.1: 4.1: Change &quot;two&quot; to &quot;three&quot;."><i>two</i></del><ins change="edit_1" kind="sheet" layer="errata" about="errata, rule 4.1: 4.1: Change &quot;two&quot; to &quot;three&quot;."><i><at line="2"/>three</i></ins><at line="2" offset="20"/> hexes (see 4.2).<origin change="edit_1" kind="sheet" layer="errata" n="1" place="rule 4.1"><entry>4.1: Change "two" to "three".</entry></origin></p>
    <list>
      <item level="1"><at line="3"/>Oars</item>
    </list>
    <p id="4.3" number="4.3" first-number="4.2" changed="sheet"><number><del change="edit_4" kind="sheet" layer="errata" about="errata, rule 4.2: Renumber 4.2 as 4.3."><at line="4"/>4.2</del><ins change="edit_4" kind="sheet" layer="errata" about="errata, rule 4.2: Renumber 4.2 as 4.3."><at line="4"/>4.3</ins><at line="4" offset="3"/> </number>Roll.<origin change="edit_4" kind="sheet" layer="errata" n="4" place="rule 4.2"><entry>Renumber 4.2 as 4.3.</entry></origin></p>
    <unapplied change="edit_2" kind="sheet" layer="errata" n="2" place="rule 4.2, under &quot;Once&quot;" label="Clarification" status="manual">
      <entry>4.2: Clarification: Once.</entry>
      <message>it gives a place, and nothing to do there</message>
    </unapplied>
    <unapplied change="edit_3" kind="sheet" layer="errata" n="3" place="rule 4.2" status="failed">
      <entry>4.2: Change "x" to "y".</entry>
      <message>"x" is not in that rule</message>
    </unapplied>
    <table id="block_5">
      <row header="yes">
        <cell><at line="5"/>d6</cell>
        <cell><at line="5" offset="3"/>Wind</cell>
      </row>
      <row>
        <cell><at line="6"/>1-6</cell>
        <cell><at line="6" offset="4"/>Calm</cell>
      </row>
    </table>
  </text>
  <concordance>
    <rule to="4.1" number="4.1">
      <by kind="sheet" layer="errata">
        <edit change="edit_1" n="1" status="applied" does="changes"/>
      </by>
    </rule>
    <rule to="4.3" number="4.3">
      <by kind="sheet" layer="errata">
        <edit change="edit_2" n="2" status="manual" does="not applied"/>
        <edit change="edit_3" n="3" status="failed" does="not applied"/>
        <edit change="edit_4" n="4" status="applied" does="changes"/>
      </by>
    </rule>
  </concordance>
  <print>
    <file name="rules.md">
      <leaf>
        <line n="1" source-line="1" kind="heading" gap="block" level="1">Tide</line>
      </leaf>
      <leaf label="3">
        <line n="2" source-line="4" gap="unsure">4.1 A ship sails two hexes (see 4.2).</line>
        <line n="3" source-line="6" kind="bullet" gap="block" level="1">Oars</line>
        <line n="4" source-line="8" gap="block">4.2 Roll.</line>
        <line n="5" source-line="10" kind="row" gap="block" header="yes">d6	Wind</line>
        <line n="6" source-line="12" kind="row">1-6	Calm</line>
      </leaf>
    </file>
  </print>
</rulebook>
