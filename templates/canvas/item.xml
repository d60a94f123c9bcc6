{# Canvas takes feedback for an option only if its ident is the option's, followed by _fb. #}
<item ident="{{ ident }}" title="{{ name }}">
  <itemmetadata><qtimetadata>
    <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ form }}</fieldentry></qtimetadatafield>
    <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ points }}</fieldentry></qtimetadatafield>
  </qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html"><![CDATA[<div>{{ text }}</div>]]></mattext></material>
    {% if entries %}
    <response_lid ident="response1" rcardinality="{{ 'Multiple' if several else 'Single' }}"><render_choice>
      {% for number, entry in entries %}
      <response_label ident="{{ number }}"><material><mattext texttype="text/html"><![CDATA[{{ entry.text }}]]></mattext></material></response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% else %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib{% if ranges %} fibtype="Decimal"{% endif %}><response_label ident="answer1"/></render_fib>
    </response_str>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
    {% for number, entry in entries if entry.feedback %}
    <respcondition continue="Yes"><conditionvar><varequal respident="response1">{{ number }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ number }}_fb"/></respcondition>
    {% endfor %}
    {% if several %}
    <respcondition continue="No">
      <conditionvar><and>
        {% for number, entry in entries %}
        {% if entry.right %}
        <varequal respident="response1">{{ number }}</varequal>
        {% else %}
        <not><varequal respident="response1">{{ number }}</varequal></not>
        {% endif %}
        {% endfor %}
      </and></conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
    {% else %}
    {% for number, entry in entries if entry.right %}
    <respcondition continue="No"><conditionvar><varequal respident="response1">{{ number }}</varequal></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
    {% endfor %}
    {% endif %}
    {% if accepted_texts %}
    <respcondition continue="No">
      <conditionvar>
        {% for accepted_text in accepted_texts %}
        <varequal respident="response1">{{ accepted_text }}</varequal>
        {% endfor %}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
    {% endif %}
    {% for low, high in ranges %}
    <respcondition continue="No"><conditionvar><vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
    {% endfor %}
  </resprocessing>
  <itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/html"><![CDATA[<div>{{ solution }}</div>]]></mattext></material></flow_mat></itemfeedback>
  {% for number, entry in entries if entry.feedback %}
  <itemfeedback ident="{{ number }}_fb"><flow_mat><material><mattext texttype="text/html"><![CDATA[<p>{{ entry.feedback }}</p>]]></mattext></material></flow_mat></itemfeedback>
  {% endfor %}
</item>
