<% set part = solutions and words.answered %>
#sheet[<< set_name >> · << version >><% if part %> · << part >><% endif %>][
<% include "pdf/heading.typ" %>
<< look.introduction|flow >>
<% include "pdf/questions.typ" %>
<< look.summary|flow >>
]
