<% if look.instructions or rounding %>
#shaded(sticky: true)[<< look.instructions|flow >><< rounding >>]
<% endif %>
<% for problem in problems %>
// cut
<% set answers = solutions and solutions[loop.index0].answers %>
#v(0.4em)
<% set body|safe %>
<< problem.body >>
<% if problem.instruction %>
#italic[<< problem.instruction >>]

<% endif %>
<% for part in problem.parts %>
<% if part.letter %>#bold[<< part.letter >>.] <% endif %><< problem.lead >> << part.prompt >> << part.instruction >>
<% if part.options %>
#<% if part.in_a_row %>in-a-row<% else %>options<% endif %>(<% for label, text in part.options %>[(<< label >>)], [<< text >>],
<% endfor %>)
<% endif %>
<% if answers %>
\[#bold[<< words.answer >>:]~<< answers[loop.index0].text >>\]
<% endif %>

<% endfor %>
<% endset %>
#whole(<< is_short(body)|lower >>, grid(columns: (<< problems[-1].id|length + 1 >> * 0.85em, 1fr))[#bold[<< problem.id >>.]][<< body >>])
<% endfor %>
