<?xml version="1.0" encoding="UTF-8"?>
<!-- A site's page with the history of every rule. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                exclude-result-prefixes="emend">
  <xsl:import href="page.xsl"/>

  <xsl:template name="title"><xsl:value-of select="@title"/>: history</xsl:template>
  <xsl:template name="styles"><xsl:value-of select="emend:asset('base.css site.css')"/></xsl:template>

  <xsl:template name="body">
    <header>
      <h1>History</h1>
      <p class="about"><xsl:value-of select="@title"/></p>
      <xsl:if test="*/rule[not(@changed)]">
        <label><input type="checkbox" id="show_unchanged"/> Also show the rules whose words never changed</label>
      </xsl:if>
    </header>
    <main>
      <xsl:if test="not(*/rule/@changed)"><p>No rule's words have changed.</p></xsl:if>
      <xsl:apply-templates select="current/rule"/>
      <xsl:if test="former/rule">
        <h2>No longer in force</h2>
        <xsl:apply-templates select="former/rule"/>
      </xsl:if>
    </main>
  </xsl:template>

  <xsl:template match="rule">
    <section id="{@id}" class="rule">
      <xsl:if test="not(@changed)"><xsl:attribute name="class">rule unchanged</xsl:attribute></xsl:if>
      <h3>
        <xsl:if test="@number"><a class="number" href="#{@id}"><xsl:value-of select="@number"/></a></xsl:if>
        <xsl:value-of select="concat(' ', @title)"/>
      </h3>
      <ol><xsl:apply-templates select="event"/></ol>
    </section>
  </xsl:template>

  <xsl:template match="event">
    <li class="by-{@kind}">
      <p class="what">
        <a class="tag">
          <xsl:if test="@in">
            <xsl:attribute name="href"><xsl:value-of select="concat(@in, '#', @to)"/></xsl:attribute>
          </xsl:if>
          <xsl:value-of select="@edition"/>
        </a>
        <xsl:value-of select="concat(' ', @what)"/>
        <xsl:if test="not(../@changed or ../event[2])">, and unchanged since</xsl:if>
      </p>
      <xsl:apply-templates select="wording | entry"/>
    </li>
  </xsl:template>

  <xsl:template match="wording | entry"><p class="{name()}"><xsl:apply-templates/></p></xsl:template>
  <xsl:template match="old"><del><xsl:value-of select="."/></del></xsl:template>
  <xsl:template match="new"><ins><xsl:value-of select="."/></ins></xsl:template>
</xsl:stylesheet>
