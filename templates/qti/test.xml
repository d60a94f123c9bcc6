<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ test }}" title="{{ title }}" toolName="quizgen">
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
  <testPart identifier="questions" navigationMode="nonlinear" submissionMode="individual">
    <itemSessionControl maxAttempts="1" showFeedback="true"/>
    {% for name, pick, pool in sections %}
    <assessmentSection identifier="pool_{{ loop.index }}" title="{{ name }}" visible="false">
      <selection select="{{ pick }}"/>
      {% if instructions and loop.first %}
      <rubricBlock view="candidate">{{ instructions | flow }}</rubricBlock>
      {% endif %}
      {% for item in pool %}
      <assessmentItemRef identifier="{{ item }}" href="{{ item }}.xml"/>
      {% endfor %}
    </assessmentSection>
    {% endfor %}
  </testPart>
  <outcomeProcessing>
    <setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue>
  </outcomeProcessing>
</assessmentTest>
