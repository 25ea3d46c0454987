<?xml version="1.0" encoding="UTF-8"?>
<!-- The quick-reference sheet. docs/qrs.md describes the tree that it gets. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                xmlns:str="http://exslt.org/strings" exclude-result-prefixes="emend str">
  <xsl:import href="page.xsl"/>

  <xsl:template name="title"><xsl:value-of select="@title"/>: quick reference</xsl:template>
  <xsl:template name="styles"><xsl:value-of select="emend:asset('base.css qrs.css')"/></xsl:template>

  <xsl:template name="body">
    <header>
      <p class="kind">Quick reference</p>
      <h1><xsl:value-of select="@title"/></h1>
      <p class="edition">
        <xsl:call-template name="edition-name"/>
        <xsl:if test="topic/@amended">. <span class="mark">&#9670;</span>&#160;marks what is amended.</xsl:if>
      </p>
    </header>
    <main>
      <xsl:apply-templates select="topic[@wide = 'head']"/>
      <div class="columns-{@columns}">
        <xsl:if test="string-length() > 2500">
          <xsl:attribute name="class">columns-<xsl:value-of select="@columns"/> full</xsl:attribute>
        </xsl:if>
        <xsl:apply-templates select="topic[not(@wide)]"/>
      </div>
      <xsl:apply-templates select="topic[@wide = 'foot']"/>
    </main>
    <xsl:if test="left-out">
      <footer id="left-out">
        <b>No room for: </b>
        <xsl:for-each select="left-out">
          <xsl:if test="position() > 1">; </xsl:if>
          <xsl:value-of select="."/>
        </xsl:for-each>
        <xsl:if test="@more-left-out > 0">; and <xsl:value-of select="@more-left-out"/> more</xsl:if>
      </footer>
    </xsl:if>
  </xsl:template>

  <!-- A group's heading stands inside its first topic, so that no column ends between the two. -->
  <xsl:template match="topic">
    <xsl:variable name="before" select="preceding-sibling::*[self::group or self::topic[not(@wide)]][1]"/>
    <section id="{@id}">
      <xsl:if test="@long"><xsl:attribute name="class">long</xsl:attribute></xsl:if>
      <xsl:if test="not(@wide) and $before/self::group"><h2><xsl:value-of select="$before/@title"/></h2></xsl:if>
      <xsl:choose>
        <xsl:when test="count(*) = 1 and gist">
          <p class="lead"><xsl:call-template name="lead"/><xsl:value-of select="gist"/></p>
        </xsl:when>
        <xsl:when test="@title or @number">
          <h3><xsl:call-template name="lead"/></h3>
          <xsl:apply-templates/>
        </xsl:when>
        <xsl:otherwise>
          <xsl:call-template name="reference"/>
          <xsl:apply-templates/>
        </xsl:otherwise>
      </xsl:choose>
    </section>
  </xsl:template>

  <xsl:template name="lead">
    <xsl:call-template name="reference"/>
    <xsl:if test="@title"><b><xsl:value-of select="@title"/><xsl:if test="count(*) = 1 and gist">:</xsl:if></b><xsl:text> </xsl:text></xsl:if>
  </xsl:template>

  <xsl:template name="reference">
    <span class="reference">
      <xsl:if test="@amended"><span class="mark" title="Amended by {@amended}">&#9670;&#160;</span></xsl:if>
      <xsl:value-of select="str:replace(@number, ' ', ', ')"/>
    </span>
  </xsl:template>

  <!-- The topic's own reference gives this number. -->
  <xsl:template match="topic/*/number[../@number = ../../@number]"/>

  <xsl:template match="cell[string-length() &lt;= 9]/text()">
    <span class="whole"><xsl:value-of select="."/></span>
  </xsl:template>

  <xsl:template match="gist"><p><xsl:value-of select="."/></p></xsl:template>
  <xsl:template match="point"><p class="item bullet"><xsl:value-of select="."/></p></xsl:template>
</xsl:stylesheet>
