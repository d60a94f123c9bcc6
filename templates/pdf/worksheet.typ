<% set part = "" %>
#sheet[<< set_name >> · << version >>][
<% include "pdf/heading.typ" %>
<% if look.instructions %>
#shaded[<< look.instructions|flow >>]
<% endif %>
<< look.introduction|flow >>
<% for problem in problems %>
// cut
#v(0.6em)
<% set body|safe %>
#tag(note: [<< problem.points >>])[<< problem.id >> #h(0.5em) << problem.title >>]
<< problem.body >>
<% if problem.instruction %>
#italic[<< problem.instruction >>]

<% endif %>
<% for part in problem.parts %>
<% set ask|safe %>
<% if part.letter %>#bold[<< part.letter >>.] <% endif %><< part.prompt >> #italic[<< part.instruction >>]<% if part.letter %> #box(text(9pt)[\[<< part.points >>\]])<% endif %>

<% if part.options %>
#<% if part.in_a_row %>in-a-row<% else %>options<% endif %>(<% for label, text in part.options %>[(<< label >>)], [<< text >>],
<% endfor %>)
<% endif %>
<% if part.box == "lines" %>
#ruled-lines(<< part.room >>)
<% else %>
#room(<< part.room >>, [<< part.id >>], << 70 if part.box == "long" else 32 >>mm)
<% endif %>
<% endset %>
<% if part.letter %>#whole(<< is_short(ask)|lower >>)[
<< ask >>]<% else %><< ask >><% endif %>

<% endfor %>
<% endset %>
#whole(<< is_short(body)|lower >>)[<< body >>]
<% endfor %>
<< look.summary|flow >>
]
