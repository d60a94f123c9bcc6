<% macro working(steps) %>
#working[
<% for step in steps %>
<% if step.title %>
#step[<% if step.label %>#bold[<< step.label >>.] <% endif %>#italic[<< step.title >>]]
<% endif %>
<< step.body >>
<% endfor %>
]
<% endmacro %>
