#block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 7pt), below: 7pt, grid(columns: (1fr, auto), column-gutter: 1em, align: bottom)[
<% if look.course %>
#smallcaps[<< look.course >>]

<% endif %>
#text(17pt, bold[<< look.title >>])
][<% if logo %>#box(width: 35mm, height: 13mm, align(right, image("<< logo >>", height: 100%, fit: "contain")))<% endif %>])
#block(below: 1.3em, text(9.5pt)[#bold[<% if part %><< part >> · <% endif %><< version >>]<% if part and student %> · << student >><% endif %> #h(1fr) << set_name >>])
<% if not part %>
#block(above: 2.2em, below: 1.6em, grid(columns: (auto, 1fr, auto), column-gutter: 0.5em, align: bottom)[<< words.name >>][#blank(100%)[<< student >>]][#h(0.8em) << words.date >> #blank(22mm)[]<% if look.layout == "worksheet" %> #h(0.8em) << words.score >> #blank(12mm)[] \/ << total >><% endif %>])
<% endif %>
