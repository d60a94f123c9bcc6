# Labels that mean something to HTML, XML, MathJax, Moodle's cloze syntax or its emoticons.
title: "Q&A 1/2: <b> at 100% _sure_"
stories:
  - setting: Loans from $200 to $900 are sorted.
    unit: loans
    classes: [Yes, No]
exercises:
  - id: plain
    kind: gain
  - id: marks
    kind: gain-steps
    split: [[6, 1], [2, 4]]
    stories:
      - setting: A rule is tried.
        unit: "pièces]]>"
        classes: ["Size<Cap & Fee>5 (n)", "{1:MC:=a~b} #2 \\(x\\) $$"]
  - id: names
    kind: root
    gains: best
    table: &table
      - "Age<Cap & Fee>5, x~y}#; z, <=30, Class"
      - a, p, u, Yes
      - a, p, v, Yes
      - a, q, u, Yes
      - a, p, u, Yes
      - b, p, v, No
      - b, q, u, No
      - b, q, v, No
      - b, q, u, Yes
  - id: order
    kind: rank-attributes
    table: *table
  - id: words
    kind: choice
    prompt: Which hold?
    choices:
      - right: $x<y$, if $x \in \{1\}$; always
      - wrong: None of these, ever
      - right: Fee<Cap
      - wrong: $y<x$
