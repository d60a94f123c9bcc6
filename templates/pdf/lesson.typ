<% from "pdf/steps.typ" import working %>
<% set part = solutions and words.answered %>
#sheet[<< set_name >> · << version >><% if part %> · << part >><% endif %>][
<% include "pdf/heading.typ" %>
<< look.introduction|flow >>
<% if examples %>
#section[<< words.examples >>]
<% endif %>
<% for example in examples %>
<% set body|safe %>
#tag[<< example.label >> #h(0.5em) << example.title >>]
<< example.body >>
<% endset %>
#v(0.6em)
#whole(<< is_short(body)|lower >>)[<< body >>]
<< working(example.steps)|safe >>
<% endfor %>
<% if pitfalls %>
#section[<< words.pitfalls >>]
<< pitfalls|blocks >>
<% endif %>
#section[<< words.check >>]
<% include "pdf/questions.typ" %>
<% if look.summary %>
#section[<< words.summary >>]
<< look.summary|flow >>
<% endif %>
]
