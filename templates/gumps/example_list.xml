<?xml version="1.0" encoding="utf-8"?>
<!-- Follows example_form. scripts/gumps/example_list.lua fills its slot and hears its buttons. -->
<gump id="example_list" x="120" y="100"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="gump.xsd">
  <background x="0" y="0" width="320" height="230" gump="5054"/>
  <html x="20" y="16" width="280" height="40"><![CDATA[<center><basefont color=#FFFFFF>Where to, ${name}?</basefont></center>]]></html>

  <slot name="ports" x="30" y="60"/>

  <button x="30" y="184" up="4014" down="4016" open="example_form"/>
  <text x="66" y="185" hue="1152">Back</text>
</gump>
