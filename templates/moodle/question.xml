<question type="{{ form }}">
  <name><text>{{ name }}</text></name>
  <questiontext format="html">
    <text><![CDATA[{{ text }}]]></text>
    {% for file, content in text_files %}
    <file name="{{ file }}.svg" path="/" encoding="base64">{{ content }}</file>
    {% endfor %}
  </questiontext>
  <generalfeedback format="html">
    <text><![CDATA[{{ solution }}]]></text>
    {% for file, content in solution_files %}
    <file name="{{ file }}.svg" path="/" encoding="base64">{{ content }}</file>
    {% endfor %}
  </generalfeedback>
  <defaultgrade>{{ points }}</defaultgrade>
  <penalty>0.3333333</penalty>
  <hidden>0</hidden>
  {% if form == "multichoice" %}
  <single>{{ "false" if several else "true" }}</single>
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>none</answernumbering>
  <showstandardinstruction>0</showstandardinstruction>
  {% elif form == "numerical" %}
  <unitgradingtype>0</unitgradingtype>
  <showunits>3</showunits>
  {% elif form == "essay" %}
  <responseformat>editor</responseformat>
  <responserequired>1</responserequired>
  <responsefieldlines>10</responsefieldlines>
  <attachments>0</attachments>
  <graderinfo format="html"><text><![CDATA[{{ model_answer }}]]></text></graderinfo>
  {% endif %}
  {% for fraction, answer, tolerance, feedback in answers %}
  <answer fraction="{{ fraction }}" format="html">
    {% if form == "numerical" %}
    <text>{{ answer }}</text>
    <tolerance>{{ tolerance }}</tolerance>
    {% else %}
    <text><![CDATA[{{ answer }}]]></text>
    {% endif %}
    <feedback format="html"><text><![CDATA[{{ feedback }}]]></text></feedback>
  </answer>
  {% endfor %}
</question>
