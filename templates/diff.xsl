<?xml version="1.0" encoding="UTF-8"?>
<!-- What changed between two versions, for screen and paper. docs/diff.md describes the <comparison> tree. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                exclude-result-prefixes="emend">
  <xsl:import href="page.xsl"/>

  <xsl:key name="in-group" match="change" use="@group"/>

  <xsl:template name="title"><xsl:value-of select="concat(@heading, ': changes from ', @from, ' to ', @to)"/></xsl:template>
  <xsl:template name="styles"><xsl:value-of select="emend:asset('base.css diff.css')"/></xsl:template>

  <xsl:template name="body">
    <div class="changes {@layout}">
      <header>
        <h1><xsl:value-of select="@heading"/></h1>
        <p class="versions">Changes from <b><xsl:value-of select="@from"/></b> to <b><xsl:value-of select="@to"/></b></p>
        <xsl:if test="@unrelated"><p>These books are unrelated: they have almost no words in common.</p></xsl:if>
        <p class="counts"><xsl:apply-templates select="count"/></p>
        <xsl:for-each select="summary"><p class="summary"><xsl:value-of select="."/></p></xsl:for-each>
      </header>
      <xsl:if test="alert">
        <section class="alerts">
          <h2>Check these first</h2>
          <ul><xsl:apply-templates select="alert"/></ul>
        </section>
      </xsl:if>
      <xsl:if test="renaming">
        <h2>Changed throughout</h2>
        <xsl:for-each select="renaming">
          <p>
            <del><xsl:value-of select="@old"/></del><ins><xsl:value-of select="@new"/></ins>
            <xsl:value-of select="concat(' in ', @places, ' places')"/>
          </p>
        </xsl:for-each>
      </xsl:if>
      <xsl:if test="part[@title][4]">
        <nav class="parts">
          <xsl:for-each select="part[@title]">
            <a href="#{*[1]/@id}"><xsl:value-of select="@title"/></a><xsl:text> </xsl:text>
          </xsl:for-each>
        </nav>
      </xsl:if>
      <main>
        <xsl:if test="part and @layout = 'side-by-side'">
          <div class="sides column-names">
            <div><xsl:value-of select="@from"/></div>
            <div><xsl:value-of select="@to"/></div>
          </div>
        </xsl:if>
        <xsl:apply-templates select="part[@matter = 'rules']"/>
        <xsl:apply-templates select="odds"/>
        <xsl:if test="shift"><xsl:call-template name="new-numbers"/></xsl:if>
        <xsl:if test="citations"><xsl:call-template name="citations"/></xsl:if>
        <xsl:if test="part[@matter != 'rules']">
          <section class="apart">
            <p class="apart-note">Apart from the rules</p>
            <xsl:apply-templates select="part[@matter != 'rules']"/>
          </section>
        </xsl:if>
      </main>
    </div>
  </xsl:template>

  <xsl:template match="count">
    <span class="count kind-{@kind}">
      <b><xsl:value-of select="@n"/></b>
      <xsl:text> </xsl:text>
      <xsl:value-of select="@what"/>
    </span>
    <xsl:text> </xsl:text>
  </xsl:template>

  <xsl:template match="alert">
    <li>
      <xsl:value-of select="."/>
      <xsl:if test="@to"><xsl:text> </xsl:text><a class="jump" href="#{@to}">Show</a></xsl:if>
    </li>
  </xsl:template>

  <xsl:template match="part">
    <xsl:choose>
      <xsl:when test="*[1]/@chapter">
        <xsl:for-each select="*[1]"><h2 class="kind-{@kind}"><xsl:call-template name="headline"/></h2></xsl:for-each>
      </xsl:when>
      <xsl:when test="@title"><h2><xsl:value-of select="@title"/></h2></xsl:when>
    </xsl:choose>
    <xsl:apply-templates select="group | change[not(@group)]"/>
  </xsl:template>

  <!-- A whole section, or a run of paragraphs. -->
  <xsl:template match="comparison/part/group">
    <article id="{@id}" class="pair group kind-{@kind}">
      <xsl:if test="not(@chapter) or preceding-sibling::*[1]"><h3><xsl:call-template name="headline"/></h3></xsl:if>
      <xsl:choose>
        <xsl:when test="@long">
          <details>
            <xsl:if test="/comparison/@all"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
            <xsl:if test="@folded"><xsl:attribute name="class">folded</xsl:attribute></xsl:if>
            <summary>The text</summary>
            <xsl:apply-templates select="key('in-group', @id)" mode="detail"/>
          </details>
        </xsl:when>
        <xsl:otherwise><xsl:apply-templates select="key('in-group', @id)" mode="detail"/></xsl:otherwise>
      </xsl:choose>
    </article>
  </xsl:template>

  <xsl:template match="change" mode="detail">
    <div id="{@id}" class="detail"><xsl:call-template name="wordings"/></div>
  </xsl:template>

  <xsl:template match="comparison/part/change">
    <article id="{@id}" class="pair kind-{@kind}">
      <xsl:if test="not(@chapter) or preceding-sibling::*[1]"><h3><xsl:call-template name="headline"/></h3></xsl:if>
      <xsl:call-template name="wordings"/>
    </article>
  </xsl:template>

  <xsl:template name="headline">
    <a class="number" href="#{@id}">
      <xsl:copy-of select="@href"/>
      <xsl:value-of select="@name"/>
    </a>
    <xsl:text> </xsl:text>
    <span class="what"><xsl:value-of select="@what"/></span>
    <xsl:if test="@figures"><xsl:text> </xsl:text><span class="figure-changed">a figure changed</span></xsl:if>
  </xsl:template>

  <xsl:template name="wordings">
    <div>
      <xsl:if test="wording[2]"><xsl:attribute name="class">sides</xsl:attribute></xsl:if>
      <xsl:for-each select="wording">
        <div class="side-{@side}">
          <xsl:if test="@lead and not(prose)"><p><xsl:apply-templates select="@lead"/></p></xsl:if>
          <xsl:apply-templates mode="words"/>
        </div>
      </xsl:for-each>
    </div>
  </xsl:template>

  <xsl:template match="@lead"><b class="lead"><xsl:value-of select="."/></b><xsl:text> </xsl:text></xsl:template>

  <xsl:template match="prose" mode="words">
    <p><xsl:apply-templates select="../@lead"/><xsl:apply-templates mode="words"/></p>
  </xsl:template>
  <xsl:template match="bullet" mode="words">• </xsl:template>
  <xsl:template match="break" mode="words"><br/></xsl:template>
  <xsl:template match="bold" mode="words"><strong><xsl:apply-templates mode="words"/></strong></xsl:template>
  <xsl:template match="italic" mode="words"><em><xsl:apply-templates mode="words"/></em></xsl:template>

  <xsl:template match="ins | del" mode="words">
    <xsl:element name="{name()}">
      <xsl:if test="@figure and string-length() &lt; 40"><xsl:attribute name="class">figure</xsl:attribute></xsl:if>
      <xsl:apply-templates mode="words"/>
    </xsl:element>
  </xsl:template>

  <xsl:template match="followed" mode="words">
    <span class="followed" title="was {@was}"><xsl:value-of select="."/></span>
  </xsl:template>

  <xsl:template match="grid" mode="words">
    <div class="table scroll">
      <table>
        <xsl:if test="row[@header]"><thead><xsl:apply-templates select="row[@header]" mode="words"/></thead></xsl:if>
        <tbody><xsl:apply-templates select="row[not(@header)]" mode="words"/></tbody>
      </table>
    </div>
  </xsl:template>

  <xsl:template match="row" mode="words"><tr><xsl:apply-templates mode="words"/></tr></xsl:template>
  <xsl:template match="cell" mode="words"><td><xsl:apply-templates mode="words"/></td></xsl:template>
  <xsl:template match="row[@header]/cell" mode="words"><th><xsl:apply-templates mode="words"/></th></xsl:template>

  <xsl:template match="odds">
    <h2>Odds of <code><xsl:value-of select="@run"/></code></h2>
    <div class="table scroll">
      <table>
        <thead><tr><th>Result</th><th><xsl:value-of select="../@old"/></th><th><xsl:value-of select="../@new"/></th></tr></thead>
        <tbody>
          <xsl:for-each select="outcome">
            <tr><td><xsl:value-of select="@result"/></td><td><xsl:value-of select="@old"/></td><td><xsl:value-of select="@new"/></td></tr>
          </xsl:for-each>
        </tbody>
      </table>
    </div>
  </xsl:template>

  <xsl:template name="new-numbers">
    <h2>New numbers</h2>
    <xsl:for-each select="shift">
      <xsl:choose>
        <xsl:when test="rule[4]">
          <details>
            <xsl:if test="../@all"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
            <summary><xsl:value-of select="concat(@old, ' → ', @new, ' (', count(rule), ' rules)')"/></summary>
            <ul class="map"><xsl:apply-templates select="rule" mode="map"/></ul>
          </details>
        </xsl:when>
        <xsl:otherwise><ul class="map short"><xsl:apply-templates select="rule" mode="map"/></ul></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="rule" mode="map">
    <li><xsl:value-of select="@old"/> → <a><xsl:copy-of select="@href"/><xsl:value-of select="@new"/></a></li>
  </xsl:template>

  <xsl:template name="citations">
    <h2>Citations that followed their rules</h2>
    <details>
      <xsl:if test="@all or not(citations[4])"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary>In <xsl:value-of select="count(citations)"/> place<xsl:if test="citations[2]">s</xsl:if></summary>
      <ul class="followers">
        <xsl:for-each select="citations">
          <li><b><xsl:value-of select="@in"/></b>: <xsl:value-of select="."/></li>
        </xsl:for-each>
      </ul>
    </details>
  </xsl:template>
</xsl:stylesheet>
