<?xml version="1.0" encoding="UTF-8"?>
<!-- The pages added to a stamped PDF, for the notes that found no room in a margin. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                exclude-result-prefixes="emend">
  <xsl:import href="page.xsl"/>

  <xsl:template name="styles">
    <xsl:if test="@width">
      <xsl:value-of select="concat('@page { size: ', @width, 'pt ', @height, 'pt }&#10;')"/>
    </xsl:if>
    <xsl:value-of select="emend:asset('base.css stamp.css')"/>
  </xsl:template>

  <xsl:template name="body">
    <header>
      <h1>Notes to the amended pages</h1>
      <p>
        <xsl:call-template name="edition-name"/>
        <xsl:if test="@since">, for a book that is at <xsl:value-of select="@since"/></xsl:if>
        <xsl:text>. These did not fit on their own pages, or belong to none.</xsl:text>
      </p>
    </header>
    <main><xsl:apply-templates select="addendum"/></main>
  </xsl:template>

  <xsl:template match="addendum">
    <section>
      <p class="place">
        <xsl:if test="@numbers"><b>Note <xsl:value-of select="@numbers"/></b><xsl:text> </xsl:text></xsl:if>
        <xsl:value-of select="@place"/>
        <xsl:if test="@place"> &#183; </xsl:if>
        <xsl:value-of select="@source"/>
      </p>
      <xsl:apply-templates select="*"/>
    </section>
  </xsl:template>

  <xsl:template match="pending">
    <p class="pending">
      <b>Not applied: </b>
      <xsl:value-of select="."/>
      <xsl:if test="@message"><br/><small><xsl:value-of select="@message"/></small></xsl:if>
    </p>
  </xsl:template>

  <!-- Each of these has an addendum of its own. -->
  <xsl:template match="unapplied"/>
  <xsl:template name="margin"/>
</xsl:stylesheet>
