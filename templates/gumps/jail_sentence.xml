<?xml version="1.0" encoding="utf-8"?>
<!-- What `.jail` opens. scripts/gumps/jail_sentence.lua lists the cells. -->
<gump id="jail_sentence" x="80" y="60"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="gump.xsd">
  <background x="0" y="0" width="440" height="410" gump="5054"/>

  <text x="20" y="50" hue="1152" message="31876"/>
  <background x="90" y="46" width="60" height="28" gump="3000"/>
  <text_entry x="96" y="50" width="48" height="20" hue="1152" entry="1" max_length="4" bind="days">${days}</text_entry>

  <text x="20" y="82" hue="1152" message="31877"/>
  <background x="90" y="78" width="330" height="28" gump="3000"/>
  <text_entry x="96" y="82" width="318" height="20" hue="1152" entry="2" max_length="60" bind="reason">${reason}</text_entry>

  <slot name="cells" x="20" y="16"/>
</gump>
