<?xml version="1.0" encoding="UTF-8"?>
<!-- Changes to make in a paper book, each with a box to tick. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                exclude-result-prefixes="emend">
  <xsl:import href="page.xsl"/>

  <xsl:template name="styles"><xsl:value-of select="emend:asset('base.css checklist.css')"/></xsl:template>

  <xsl:template name="body">
    <header>
      <h1><xsl:value-of select="@title"/></h1>
      <p>
        <xsl:text>Strike out </xsl:text><del>these words</del><xsl:text> and write in </xsl:text><ins>these</ins>
        <xsl:text>. Count paragraphs and lines as printed, whatever has been written in.</xsl:text>
      </p>
    </header>
    <main><xsl:apply-templates select="group" mode="checklist"/></main>
  </xsl:template>

  <xsl:template match="group" mode="checklist">
    <section>
      <h2><xsl:value-of select="@name"/></h2>
      <ul><xsl:apply-templates select="task" mode="checklist"/></ul>
    </section>
  </xsl:template>

  <xsl:template match="task" mode="checklist">
    <li>
      <xsl:if test="@place"><b><xsl:value-of select="@place"/>.</b><xsl:text> </xsl:text></xsl:if>
      <span class="action"><xsl:copy-of select="node()"/></span>
      <xsl:text> </xsl:text>
      <small><xsl:value-of select="@sources"/></small>
    </li>
  </xsl:template>
</xsl:stylesheet>
