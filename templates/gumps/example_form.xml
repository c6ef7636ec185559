<?xml version="1.0" encoding="utf-8"?>
<!-- Try it as a game master: .gump example_form -->
<gump id="example_form" x="120" y="100"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="gump.xsd">
  <background x="0" y="0" width="320" height="230" gump="5054"/>
  <html x="20" y="16" width="280" height="22"><![CDATA[<center><basefont color=#FFFFFF>Passage by ship</basefont></center>]]></html>

  <text x="30" y="54" hue="1152">Name</text>
  <background x="80" y="50" width="210" height="28" gump="3000"/>
  <text_entry x="86" y="54" width="198" height="20" hue="1152" entry="1" max_length="30" bind="name">${name}</text_entry>

  <group>
    <radio x="30" y="96" off="208" on="209" switch="1" bind="berth" checked="true"/>
    <text x="60" y="96" hue="1152">On deck</text>
    <radio x="160" y="96" off="208" on="209" switch="2" bind="berth"/>
    <text x="190" y="96" hue="1152">In a cabin</text>
  </group>

  <checkbox x="30" y="132" off="210" on="211" switch="3" bind="has_horse" checked="${has_horse}"/>
  <text x="60" y="132" hue="1152">I bring a horse</text>

  <button x="30" y="184" up="4005" down="4007" open="example_list"/>
  <text x="66" y="185" hue="1152">Choose a port</text>
</gump>
