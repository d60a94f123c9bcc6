<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ identifier }}" title="{{ title }}" adaptive="false" timeDependent="false" toolName="quizgen">
  {% for part in parts %}
  <responseDeclaration identifier="RESPONSE{{ part.suffix }}" cardinality="{{ part.cardinality }}" baseType="{{ part.base_type }}">
    {% if part.key %}
    <correctResponse>{% for value in part.key %}<value>{{ value }}</value>{% endfor %}</correctResponse>
    {% endif %}
  </responseDeclaration>
  {% endfor %}
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="{{ points }}"><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
  <outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ points }}</value></defaultValue></outcomeDeclaration>
  <outcomeDeclaration identifier="SOLUTION" cardinality="single" baseType="identifier"/>
  {% for part in parts if part.branches %}
  <outcomeDeclaration identifier="FEEDBACK{{ part.suffix }}" cardinality="single" baseType="identifier"/>
  {% endfor %}
  <stylesheet href="style.css" type="text/css"/>
  <itemBody>
    <div>{{ data }}</div>
    {% for part in parts %}
    {{ part.prompt }}
    {% if part.form == "number" %}
    <p><textEntryInteraction responseIdentifier="RESPONSE{{ part.suffix }}" expectedLength="12"/></p>
    {% elif part.form == "essay" %}
    <extendedTextInteraction responseIdentifier="RESPONSE{{ part.suffix }}" expectedLines="8"/>
    {% else %}
    <{{ part.form }}Interaction responseIdentifier="RESPONSE{{ part.suffix }}" shuffle="false"{% if part.form == "choice" %} maxChoices="{{ 1 if part.cardinality == 'single' else 0 }}"{% endif %}>
      {% for identifier, text in part.choices %}
      <simpleChoice identifier="{{ identifier }}">{{ text }}</simpleChoice>
      {% endfor %}
    </{{ part.form }}Interaction>
    {% endif %}
    {% endfor %}
  </itemBody>
  <responseProcessing>
    {% for part in parts if part.branches %}
    <responseCondition>
      {% for condition, earned, feedback in part.branches %}
      {% set branch = "responseIf" if loop.first else "responseElseIf" %}
      <{{ branch }}>
        {{ condition }}
        {% if earned != "0" %}
        <setOutcomeValue identifier="SCORE"><sum><variable identifier="SCORE"/><baseValue baseType="float">{{ earned }}</baseValue></sum></setOutcomeValue>
        {% endif %}
        <setOutcomeValue identifier="FEEDBACK{{ part.suffix }}"><baseValue baseType="identifier">feedback{{ part.suffix }}_{{ feedback }}</baseValue></setOutcomeValue>
      </{{ branch }}>
      {% endfor %}
    </responseCondition>
    {% endfor %}
    <setOutcomeValue identifier="SOLUTION"><baseValue baseType="identifier">solution</baseValue></setOutcomeValue>
  </responseProcessing>
  {% for part in parts %}
  {% for text in part.feedback %}
  <modalFeedback outcomeIdentifier="FEEDBACK{{ part.suffix }}" identifier="feedback{{ part.suffix }}_{{ loop.index }}" showHide="show">{{ text }}</modalFeedback>
  {% endfor %}
  {% endfor %}
  <modalFeedback outcomeIdentifier="SOLUTION" identifier="solution" showHide="show">{{ solution }}</modalFeedback>
</assessmentItem>
