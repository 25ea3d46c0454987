<?xml version="1.0" encoding="UTF-8"?>
<!-- What surrounds a rulebook's text, on screen and on paper alike. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="page.xsl"/>

  <xsl:variable name="changes" select="/rulebook/layers/layer/change"/>
  <xsl:variable name="unsettled" select="$changes[@status = 'failed' or @status = 'manual']"/>
  <xsl:variable name="marked" select="/rulebook/@view != 'clean' and $changes"/>

  <xsl:template name="title">
    <xsl:value-of select="@title"/>
    <xsl:if test="@version != 'base'"> (<xsl:value-of select="@version"/>)</xsl:if>
  </xsl:template>

  <xsl:template name="masthead">
    <header class="masthead" id="emend_top">
      <h1><xsl:value-of select="@title"/></h1>
      <xsl:if test="$changes or module or @version != 'base'">
        <p class="edition"><xsl:call-template name="edition-name"/></p>
      </xsl:if>
      <xsl:if test="@since and @view != 'clean'">
        <p class="since">Only what changed after <xsl:value-of select="@since"/> is marked.</p>
      </xsl:if>
      <xsl:if test="layers/layer[change]">
        <ul class="layers">
          <xsl:apply-templates select="layers/layer[change]" mode="key"/>
          <xsl:if test="text/note/@role = 'commentary'">
            <li class="by-commentary">
              <span class="tag">Commentary</span>
              <xsl:text> is not part of the rules</xsl:text>
              <xsl:apply-templates select="text" mode="switch"/>
            </li>
          </xsl:if>
        </ul>
      </xsl:if>
      <xsl:if test="$unsettled">
        <p class="warning">
          <a href="#{$unsettled[1]/@id}">
            <xsl:value-of select="count($unsettled)"/>
            <xsl:choose>
              <xsl:when test="$unsettled[2]"> edits were</xsl:when>
              <xsl:otherwise> edit was</xsl:otherwise>
            </xsl:choose>
            <xsl:text> not applied</xsl:text>
          </a>
          <xsl:text>, so this text is not fully amended.</xsl:text>
        </p>
      </xsl:if>
    </header>
  </xsl:template>

  <!-- One line of the key to the colours. -->
  <xsl:template match="layer" mode="key">
    <li class="by-{@kind}">
      <span class="tag"><xsl:value-of select="@name"/></span>
      <span class="about">
        <xsl:text> </xsl:text>
        <xsl:call-template name="layer-title"/>
      </span>
      <xsl:apply-templates select="." mode="switch"/>
    </li>
  </xsl:template>

  <xsl:template match="layer | text" mode="switch"/>

  <xsl:template name="layer-title">
    <xsl:choose>
      <xsl:when test="@title"><xsl:value-of select="@title"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="@file"/></xsl:otherwise>
    </xsl:choose>
    <xsl:if test="@date and @date != @name and not(contains(@title, substring(@date, 1, 4)))">
      <xsl:text> </xsl:text>
      <span class="date">(<xsl:value-of select="@date"/>)</span>
    </xsl:if>
  </xsl:template>

  <xsl:template name="amendments">
    <section class="appendix amendments" id="emend_amendments">
      <h2>List of amendments</h2>
      <xsl:for-each select="layers/layer[change]">
        <h3 class="by-{@kind}">
          <span class="tag"><xsl:value-of select="@name"/></span>
          <xsl:text> </xsl:text>
          <xsl:call-template name="layer-title"/>
        </h3>
        <table>
          <thead><tr><th class="n">No.</th><th>Entry</th><th class="outcome">Outcome</th></tr></thead>
          <tbody><xsl:apply-templates select="change"/></tbody>
        </table>
      </xsl:for-each>
    </section>
  </xsl:template>

  <xsl:template match="change">
    <tr id="{@id}" class="{@status}">
      <xsl:if test="string-length() > 1000">
        <xsl:attribute name="class"><xsl:value-of select="@status"/> long</xsl:attribute>
      </xsl:if>
      <td class="n"><xsl:value-of select="@n"/></td>
      <td>
        <xsl:choose>
          <xsl:when test="@at and @place"><a class="place" href="#{@at}"><xsl:value-of select="@place"/></a></xsl:when>
          <xsl:when test="@at"><a class="place" href="#{@at}">in the text</a></xsl:when>
          <xsl:when test="@place"><span class="place"><xsl:value-of select="@place"/></span></xsl:when>
        </xsl:choose>
        <p class="wording">
          <xsl:if test="@same-entry"><i>Part of the entry above.</i></xsl:if>
          <xsl:value-of select="entry"/>
        </p>
        <xsl:if test="fix">
          <p class="remark">
            <xsl:text>Fixed: </xsl:text>
            <xsl:value-of select="fix"/>
            <xsl:if test="fix-reason"> (<xsl:value-of select="fix-reason"/>)</xsl:if>
          </p>
        </xsl:if>
        <xsl:if test="message"><p class="remark"><xsl:value-of select="message"/></p></xsl:if>
      </td>
      <td class="outcome"><xsl:value-of select="@status"/></td>
    </tr>
  </xsl:template>

  <xsl:template name="concordance">
    <section class="appendix concordance" id="emend_concordance">
      <h2>Concordance</h2>
      <table>
        <thead><tr><th>Rule</th><th>Amendments that touch it</th></tr></thead>
        <tbody><xsl:apply-templates select="concordance/rule"/></tbody>
      </table>
    </section>
  </xsl:template>

  <xsl:template match="concordance/rule">
    <tr>
      <td>
        <a class="ref">
          <xsl:if test="@to"><xsl:attribute name="href">#<xsl:value-of select="@to"/></xsl:attribute></xsl:if>
          <xsl:call-template name="section-name"/>
        </a>
      </td>
      <td>
        <xsl:for-each select="by">
          <span class="touch by-{@kind}">
            <span class="tag"><xsl:value-of select="@layer"/></span>
            <xsl:for-each select="edit">
              <xsl:text> </xsl:text>
              <xsl:if test="not(@does = preceding-sibling::edit[1]/@does)">
                <xsl:value-of select="concat(@does, ' ')"/>
              </xsl:if>
              <a class="{@status}" href="#{@change}"><xsl:value-of select="@n"/></a>
            </xsl:for-each>
          </span>
          <xsl:text> </xsl:text>
        </xsl:for-each>
      </td>
    </tr>
  </xsl:template>

  <xsl:template name="section-name">
    <xsl:if test="@number"><span class="number"><xsl:value-of select="@number"/></span><xsl:text> </xsl:text></xsl:if>
    <xsl:value-of select="@title"/>
  </xsl:template>

  <xsl:template name="colophon">
    <footer class="colophon">
      <p>Made by <xsl:value-of select="@generator"/> from these files, each with its SHA-256:</p>
      <ul>
        <xsl:for-each select="source">
          <li><xsl:value-of select="concat(@file, ' ')"/><code><xsl:value-of select="@sha256"/></code></li>
        </xsl:for-each>
      </ul>
    </footer>
  </xsl:template>
</xsl:stylesheet>
