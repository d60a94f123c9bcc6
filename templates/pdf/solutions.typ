<% from "pdf/steps.typ" import working %>
<% set part = words.solutions %>
#sheet(size: 10pt)[<< set_name >> · << version >> · << part >>][
<% include "pdf/heading.typ" %>
<% if note %>
#shaded[<< note >>]
<% endif %>
<% for solution in solutions %>
// cut
<% set problem = solution.problem %>
<% set body|safe %>
#tag[<< problem.id >> #h(0.5em) << problem.title >>]
<< problem.body >>
<% for answer in solution.answers %>
#lead[<% if answer.letter %>#bold[<< answer.letter >>.] <% endif %><< problem.lead >> << problem.parts[loop.index0].prompt >>]
#shaded(above: 0.6em)[#bold[<< words.answer >>:] << answer.text >>]
<% if answer.options %>
#<% if problem.parts[loop.index0].in_a_row %>in-lines<% else %>options<% endif %>(<% for label, text, correct, reveals in answer.options %>[(<< label >>)], [<< text >> — <% if correct %>#bold[<< words.correct >>]<% else %>#italic[<< reveals >>]<% endif %>],
<% endfor %>)
<% endif %>
<% endfor %>
<< working(solution.steps)|safe >>
<% endset %>
#block(width: 100%, above: 1.6em, breakable: << (not is_short(body))|lower >>)[<< body >>]
<% endfor %>
]
