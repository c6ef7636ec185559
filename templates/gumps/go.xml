<?xml version="1.0" encoding="utf-8"?>
<!-- What `.go` opens when it is given no place. scripts/gumps/go.lua fills the slot. -->
<gump id="go" x="60" y="60"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="gump.xsd">
  <background x="0" y="0" width="300" height="384" gump="5054"/>
  <slot name="places" x="20" y="16"/>
</gump>
