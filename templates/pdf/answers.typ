<% set part = words.answers %>
<% set head|safe %>titles[<< words.problem >>][<< words.answer >>][<< words.likely >>][<< words.points >>]<% endset %>
#sheet(fresh: false, head: << head >>)[<< set_name >> · << version >> · << part >>][
<% include "pdf/heading.typ" %>
#<< head >>
<% for solution in solutions %>
// cut
<% for answer in solution.answers %>
<% if answer.likely %>
#entry[<< answer.id >>][<< answer.text >>][<% for value, meaning in answer.likely %><< value >>#gap#italic[<< meaning >>]<% if not loop.last %>#linebreak();<% endif %><% endfor %>][<< answer.points >>]
<% else %>
#wide-entry[<< answer.id >>][<< answer.text >>][<< answer.points >>]
<% endif %>
<% endfor %>
<% endfor %>
]
