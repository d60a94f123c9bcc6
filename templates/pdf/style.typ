#set text(font: ("New Computer Modern", "New Computer Modern Math", "Libertinus Serif"), size: 10.5pt, weight: 450, hyphenate: false)
#set par(leading: 0.6em, spacing: 0.95em, linebreaks: "simple")
#set list(indent: 0.8em)
#set enum(indent: 0.8em)
#set grid.hline(stroke: 0.5pt)

// Quicker than strong and emph, whose every use Typst tracks.
#let bold = text.with(weight: 700)
#let italic = text.with(style: "italic")

// Each version has its own footer and page numbers, and begins a fresh sheet of paper.
// `head` stands above every page but the first. A header comes before its page's number is reset,
// so the number cannot tell which page that is.
#let begun = state("begun", pages-before > 0)
#let sheet(footer, fresh: true, size: 10.5pt, head: none, body) = {
  set page(footer: text(8.5pt)[#footer #h(1fr) #page-word #context counter(page).display()])
  set page(header-ascent: 0pt, header: context if begun.get() { head }) if head != none
  set text(size)
  counter(page).update(pages-before + 1)
  if head == none { body } else { begun.update(true) + body + begun.update(false) }
  pagebreak(weak: true, to: if duplex and fresh { front })
}

// Shrink what is wider than the line.
#let fit(body) = layout(size => {
  let natural = measure(body).width
  if natural <= size.width { body } else {
    scale(size.width / natural * 100%, reflow: true, box(width: natural, body))
  }
})

// Keep on one page whatever fits on one. Measuring is slow, so what is known to be short is not.
#let whole(short, body) = if short { block(width: 100%, breakable: false, body) } else {
  layout(size => block(
    width: 100%,
    breakable: measure(body, width: size.width).height > size.height,
    body,
  ))
}

#let mono = text.with(font: "DejaVu Sans Mono", size: 0.85em)
#let section(title) = block(above: 1.5em, below: 0.8em, sticky: true, text(13pt, bold(title)))
#let shown(body) = block(above: 0.8em, below: 0.8em, inset: (left: 1.5em), {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  par(hanging-indent: 1.5em, leading: 0.6em, body)
})
#let centred(body) = block(width: 100%, breakable: false, above: 1em, below: 1em, align(center, body))
#let lead = block.with(width: 100%, sticky: true)
#let shaded = block.with(width: 100%, fill: luma(242), inset: 5pt)
#let tag(title, note: none) = block(
  width: 100%, above: 1.3em, below: 0.8em, sticky: true,
  stroke: (top: 0.4pt + luma(130)), inset: (top: 0.7em),
)[#bold(title) #h(1fr) #text(9pt, note)]
#let step = block.with(above: 1.1em, sticky: true, inset: (left: -1.2em))
#let working = pad.with(left: 1.2em)

#let ruled(columns, align, head, body, foot, level: false) = grid(
  columns: columns, align: align, inset: (x: 0.6em, y: 0.38em),
  rows: if level { 1.44em } else { auto },
  grid.hline(stroke: 0.8pt),
  ..if head != () { (..head.map(bold), grid.hline()) },
  ..body,
  ..if foot != () { (grid.hline(), ..foot) },
  grid.hline(stroke: 0.8pt),
)

// The short list of answers. A table would lay out each cell twice, and a stack does so once.
#let row(rule: 0.3pt + luma(170), breakable: false, cells) = block(
  width: 100%, spacing: 0pt, inset: (x: 4pt, y: 5pt), stroke: (bottom: rule), breakable: breakable,
  { set par(leading: 0.5em); set text(9.5pt); cells },
)
#let beside(id, answer, likely, points) = stack(
  dir: ltr, spacing: 2%,
  block(width: 10%, bold(id)), block(width: 21%, answer), block(width: 54%, likely), 1fr, points,
)
#let titles(..words) = row(rule: 0.6pt, bold(beside(..words)))
#let entry(id, answer, likely, points) = row(beside(id, answer, text(9pt, likely), points))
#let wide-entry(id, answer, points) = row(
  breakable: true,
  grid(columns: (12%, 1fr, 10%), align: (left, left, right), bold(id), answer, points),
)
#let gap = h(0.7em)

#let drawing(width, height, shapes) = block(width: width, height: height, {
  set align(left)
  set text(top-edge: 1em)
  set rect(stroke: 0.6pt)
  shapes
})

// Options come as label, text, label, text. Short ones need no grid, which is slow to lay out.
#let options(..items) = grid(columns: (3em, 1fr), row-gutter: 0.7em, inset: (x, _) => (left: 1.2em * (1 - x)), ..items)
#let strung(gap, ..items) = block(inset: (left: 1.2em), items.pos().chunks(2).map(pair => pair.join[~~]).join(gap))
#let in-a-row = strung.with([#h(2em) ])
#let in-lines = strung.with(linebreak())
#let room(lines, id, width) = block(width: 100%, height: lines * 14pt, {
  place(bottom + right, rect(width: width, height: 22pt, stroke: 0.6pt))
  place(bottom + right, dx: -width - 0.6em, dy: -7.5pt, id)
})
#let ruled-lines(lines) = for _ in range(lines) {
  block(width: 100%, height: 20pt, spacing: 0pt, stroke: (bottom: (thickness: 0.5pt, dash: "dotted")))
}
#let blank(width, body) = box(width: width, stroke: (bottom: 0.5pt), outset: (bottom: 3pt), inset: (x: 3pt), body)
