<?xml version="1.0" encoding="UTF-8"?>
<!-- The book as the browser version shows it while edits are settled: its contents and text, without a frame. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="blocks.xsl"/>
  <xsl:output method="html" encoding="UTF-8" indent="no"/>

  <xsl:template match="/rulebook">
    <div>
      <select><xsl:apply-templates select="contents//section"/></select>
      <div><xsl:apply-templates select="text/*"/></div>
    </div>
  </xsl:template>

  <xsl:template match="section">
    <option value="{@to}">
      <xsl:for-each select="ancestor::section">&#8195;</xsl:for-each>
      <xsl:value-of select="normalize-space(concat(@number, ' ', @title))"/>
    </option>
  </xsl:template>

  <!-- Each of these is a button that brings up its edit. -->
  <xsl:template match="origin" mode="margin">
    <button type="button" tabindex="-1" class="source by-{@kind}" data-change="{@change}">
      <xsl:value-of select="@layer"/>
    </button>
  </xsl:template>

  <xsl:template match="unapplied">
    <button type="button" tabindex="-1" class="open-edit" data-change="{@change}">
      <span class="tag">Not applied</span>
      <xsl:value-of select="concat(' ', substring(entry, 1, 200))"/>
    </button>
  </xsl:template>

  <xsl:template match="note">
    <div data-change="{@change}"><xsl:apply-imports/></div>
  </xsl:template>

  <xsl:template match="citers" mode="margin"/>

  <!-- The page keeps the pictures from one answer to the next. -->
  <xsl:template name="image">
    <img data-picture="{@file}" alt="{@alt}">
      <xsl:if test="@ems">
        <xsl:attribute name="style">
          <xsl:value-of select="concat('width: ', @ems, 'em')"/>
          <xsl:if test="@height"><xsl:value-of select="concat('; aspect-ratio: auto ', @width, ' / ', @height)"/></xsl:if>
        </xsl:attribute>
      </xsl:if>
    </img>
  </xsl:template>

  <!-- Following a link must not take the place of the page and its work. -->
  <xsl:template match="link[not(@unsafe)]">
    <a href="{@url}" rel="noreferrer" target="_blank"><xsl:apply-templates/></a>
  </xsl:template>
</xsl:stylesheet>
