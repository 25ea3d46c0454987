<?xml version="1.0" encoding="UTF-8"?>
<!-- A site's front page. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:emend="urn:emend"
                exclude-result-prefixes="emend">
  <xsl:import href="page.xsl"/>

  <xsl:variable name="versions" select="/site/edition[@kind = 'version']"/>
  <xsl:variable name="latest" select="$versions[last()]"/>

  <xsl:template name="styles"><xsl:value-of select="emend:asset('base.css site.css')"/></xsl:template>

  <!-- The search is done by a script in the edition's own page. -->
  <xsl:template name="scripts">
    <script>document.querySelector("form").hidden = false;</script>
  </xsl:template>

  <xsl:template name="body">
    <header>
      <h1><xsl:value-of select="@title"/></h1>
      <div class="start">
        <a class="button" href="{$latest/@page}">
          <xsl:choose>
            <xsl:when test="$latest/@version = 'base'">Read the rules</xsl:when>
            <xsl:otherwise>Read version <xsl:value-of select="$latest/@version"/></xsl:otherwise>
          </xsl:choose>
        </a>
        <form role="search" hidden="hidden" action="{($latest | edition[@kind = 'together'])[last()]/@page}">
          <input type="search" name="q" placeholder="Search the rules" aria-label="Search the rules"/>
        </form>
      </div>
    </header>
    <main>
      <h2>Versions</h2>
      <ul class="editions">
        <xsl:apply-templates select="$versions">
          <xsl:sort select="position()" data-type="number" order="descending"/>
        </xsl:apply-templates>
      </ul>
      <xsl:if test="edition/module">
        <h2>Modules</h2>
        <ul class="editions"><xsl:apply-templates select="edition[module]"/></ul>
      </xsl:if>
      <h2>History</h2>
      <p><a href="{@history}">Every rule, from its first printing to its last</a></p>
    </main>
    <footer>Made by <xsl:value-of select="@generator"/>. These pages need no network.</footer>
  </xsl:template>

  <xsl:template match="edition">
    <li>
      <h3>
        <a href="{@page}">
          <xsl:choose>
            <xsl:when test="@kind = 'version'"><xsl:call-template name="edition-name"/></xsl:when>
            <xsl:when test="@kind = 'together'">Modules together</xsl:when>
            <xsl:when test="@title"><xsl:value-of select="@title"/></xsl:when>
            <xsl:otherwise><xsl:value-of select="@name"/></xsl:otherwise>
          </xsl:choose>
        </a>
      </h3>
      <p class="about">
        <xsl:choose>
          <xsl:when test="module"><xsl:call-template name="edition-name"/></xsl:when>
          <xsl:otherwise><xsl:value-of select="@title"/></xsl:otherwise>
        </xsl:choose>
        <xsl:if test="@date and @date != @name"> (<xsl:value-of select="@date"/>)</xsl:if>
      </p>
      <xsl:if test="@unsettled > 0">
        <p class="warning">Edits that need a person: <xsl:value-of select="@unsettled"/></p>
      </xsl:if>
      <p class="files">
        <xsl:if test="@clean"><a href="{@clean}">Clean text</a></xsl:if>
        <xsl:if test="@changes"><a href="{@changes}">Changes from <xsl:value-of select="@compared-with"/></a></xsl:if>
        <xsl:if test="@pdf"><a href="{@pdf}">Print edition (PDF)</a></xsl:if>
        <xsl:if test="@qrs"><a href="{@qrs}">Quick reference</a></xsl:if>
        <xsl:if test="@qrs-pdf"><a href="{@qrs-pdf}">Quick reference (PDF)</a></xsl:if>
      </p>
    </li>
  </xsl:template>
</xsl:stylesheet>
