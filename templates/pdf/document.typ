<% from "pdf/steps.typ" import working %>
#sheet[<< words.solution >>][
#block(width: 100%, stroke: (bottom: 1.2pt), inset: (bottom: 7pt), below: 1.3em, text(17pt, bold[<< title >>]))
<< blocks|blocks >>
<< working(steps)|safe >>
]
