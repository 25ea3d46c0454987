<?xml version="1.0" encoding="UTF-8"?>
<!-- The errata sheet that `emend diff` writes, for screen and paper. New text must stay in a blockquote. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                exclude-result-prefixes="emend">
  <xsl:import href="page.xsl"/>

  <xsl:template name="styles"><xsl:value-of select="emend:asset('base.css errata.css')"/></xsl:template>

  <xsl:template name="body">
    <main>
      <xsl:if test="@pdf"><xsl:attribute name="class">typeset</xsl:attribute></xsl:if>
      <xsl:apply-templates mode="errata"/>
    </main>
  </xsl:template>

  <xsl:template match="masthead" mode="errata">
    <div class="masthead"><xsl:apply-templates mode="errata"/></div>
  </xsl:template>

  <xsl:template match="head" mode="errata">
    <xsl:element name="h{@level}"><xsl:apply-templates mode="errata"/></xsl:element>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="prose" mode="errata">
    <p>
      <xsl:if test="following-sibling::*[1][self::new]"><xsl:attribute name="class">leads</xsl:attribute></xsl:if>
      <xsl:apply-templates mode="errata"/>
    </p>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="new" mode="errata">
    <blockquote><xsl:apply-templates mode="errata"/></blockquote>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="points" mode="errata"><ul><xsl:apply-templates mode="errata"/></ul></xsl:template>

  <xsl:template match="point" mode="errata">
    <li>
      <xsl:if test="not(@bullet)"><xsl:attribute name="class">numbered</xsl:attribute></xsl:if>
      <xsl:apply-templates mode="errata"/>
    </li>
  </xsl:template>

  <xsl:template match="grid" mode="errata">
    <div class="scroll">
      <table>
        <xsl:if test="/*/@pdf and @scale &lt; 100">
          <xsl:attribute name="style">font-size: <xsl:value-of select="@scale * 0.085"/>pt</xsl:attribute>
        </xsl:if>
        <xsl:apply-templates mode="errata"/>
      </table>
    </div>
  </xsl:template>

  <xsl:template match="row" mode="errata"><tr><xsl:apply-templates mode="errata"/></tr></xsl:template>
  <xsl:template match="cell" mode="errata"><td><xsl:apply-templates mode="errata"/></td></xsl:template>
  <xsl:template match="row[@header]/cell" mode="errata"><th><xsl:apply-templates mode="errata"/></th></xsl:template>

  <xsl:template match="line" mode="errata">
    <xsl:choose>
      <xsl:when test="/*/@pdf and not(parent::cell)">
        <span class="line {@joint}"><xsl:apply-templates mode="errata"/></span>
      </xsl:when>
      <xsl:otherwise>
        <xsl:if test="@joint = 'break'"><br/></xsl:if>
        <xsl:apply-templates mode="errata"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="keep" mode="errata"><span class="keep"><xsl:apply-templates mode="errata"/></span></xsl:template>
  <xsl:template match="bold" mode="errata"><strong><xsl:apply-templates mode="errata"/></strong></xsl:template>
  <xsl:template match="italic" mode="errata"><em><xsl:apply-templates mode="errata"/></em></xsl:template>
  <xsl:template match="link" mode="errata"><a href="{@href}"><xsl:apply-templates mode="errata"/></a></xsl:template>
</xsl:stylesheet>
