<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ title }}</title>
  <description><![CDATA[{{ instructions | flow if instructions else "" }}]]></description>
  <shuffle_answers>false</shuffle_answers>
  <scoring_policy>keep_latest</scoring_policy>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ points }}</points_possible>
  <show_correct_answers>true</show_correct_answers>
  <allowed_attempts>1</allowed_attempts>
  <available>false</available>
</quiz>
