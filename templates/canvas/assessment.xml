<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ title }}">
<qtimetadata><qtimetadatafield><fieldlabel>cc_maxattempts</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield></qtimetadata>
<section ident="root_section">
{% for name, pick, each in groups %}
<section ident="{{ quiz }}_group_{{ loop.index }}" title="{{ name }}">
<selection_ordering><selection>
  <selection_number>{{ pick }}</selection_number>
  <selection_extension><points_per_item>{{ each }}</points_per_item></selection_extension>
</selection></selection_ordering>
{{ items }}</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
