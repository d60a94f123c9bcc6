#set document(title: [<< look.title >>: << kind >>], date: none)
#set page(paper: "<% if look.paper == "a4" %>a4<% else %>us-letter<% endif %>", margin: (x: 22mm, top: 20mm, bottom: 24mm))
#set text(lang: "<< look.language[:2] >>")
// A very long sheet is compiled in chunks. Each is given the page count before it, and whether more follow.
#let pages-before = int(sys.inputs.at("before", default: "0"))
#let duplex = << "true" if duplex else "false" >> and "more" not in sys.inputs
#let front = if calc.even(pages-before) { "odd" } else { "even" }
#let page-word = [<< words.page >>]
<% include "pdf/style.typ" %>
<< body >>
#if duplex { pagebreak(to: front, weak: true) }
