<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ test }}_manifest">
  <metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ test }}" type="imsqti_test_xmlv2p1" href="test.xml">
      <file href="test.xml"/>
      {% for item in items %}
      <dependency identifierref="{{ item }}"/>
      {% endfor %}
    </resource>
    {% for item, pictures in items.items() %}
    <resource identifier="{{ item }}" type="imsqti_item_xmlv2p1" href="{{ item }}.xml">
      <file href="{{ item }}.xml"/>
      <file href="style.css"/>
      {% for picture in pictures %}
      <file href="pictures/{{ picture }}.png"/>
      {% endfor %}
    </resource>
    {% endfor %}
  </resources>
</manifest>
