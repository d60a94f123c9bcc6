title: Audit of a worked solution
or: "; or&#32;"
reason: "**{{ claim }}.** {{ why }}"
implied-root: No root is claimed. The solution's own figures would choose {{ root }}.
assumed-order: Listed counts are read in the order {{ classes }}, which fits best. `classes` sets another.
step:
  table: The whole table
  split: The working
  root: The root
  conclusion: Conclusion
column:
  claim: Claim
  claimed: Claimed
  truth: Should be
  verdict: Verdict
claim:
  of: "{{ name }} {{ what }}"
  class-counts: class counts
  counts: counts
  entropy: parent {{ measure }}
  child: "{{ measure }} of branch {{ label }}"
  weighted: weighted {{ measure }}
  split_information: split information
  threshold: threshold
  root: root
verdict:
  right: right
  miscounted: miscounted
  follows: follows from an earlier error
  mistake: named mistake
  slip: arithmetic slip
count:
  bare: "{{ n }} “{{ label }}”"
  in-rows: "{{ n }} “{{ label }}” ({{ rows }})"
  parent: There are {{ truth }}, not {{ claimed }}.
  branch: Branch “{{ label }}” has {{ truth }}, not {{ claimed }}.
why:
  rounded: This is right, given the solution's own rounded figures.
  follows: The arithmetic holds, but it rests on the {{ earlier }}.
  own: The solution's own earlier work gives {{ value }}.
  should: The working gives {{ value }}.
  slip: No known mistake explains the figure.
  mistake: "This is what a known mistake gives: {{ names }}."
  likely: "This looks like a known mistake: {{ names }}."
  base:
    2: In base 2, with no other error, it would be {{ value }}.
    e: With natural logarithms and no other error, it would be {{ value }}.
    10: In base 10, with no other error, it would be {{ value }}.
  threshold: It gives a gain of {{ own }}, and the best threshold gives {{ best }}.
  root:
    follows: It is the highest by the solution's own figures, but it rests on the {{ earlier }}.
    id-column: That column only names the rows. It fits them all and predicts nothing.
    lowest-gain: It has the lowest gain. The root is the attribute with the highest.
    wrong-comparison: >-
      No figure is wrong, but it is not the best. Compare more places, compare attributes on the same
      rows, and for a gain ratio, keep to attributes with at least the average gain.
    not-highest: It is not the highest, even by the solution's own figures.
tally:
  right: {one: 1 is right, other: "{{ n }} are right"}
  miscounted: {one: 1 is miscounted, other: "{{ n }} are miscounted"}
  follows: {one: 1 follows from an earlier error, other: "{{ n }} follow from an earlier error"}
  mistake: {one: 1 is a named mistake, other: "{{ n }} are named mistakes"}
  slip: {one: 1 is an arithmetic slip, other: "{{ n }} are arithmetic slips"}
summary:
  one: Of 1 claim, {{ list }}.
  other: Of {{ n }} claims, {{ list }}.
all-right: {one: The claim is right., other: "All {{ n }} claims are right."}
end:
  figure: the {{ claim }} should be {{ truth }}, not {{ claimed }}
  figures-fall: "The conclusion does not survive: {{ list }}."
  figures-stand: "The conclusion survives: there is no error in the {{ list }}."
  root-stands: "The conclusion survives: {{ root }} is a right root, with {{ gain }} {{ other }}."
  root-falls: >-
    The conclusion does not survive: the root is {{ best }}, with {{ gain }} {{ value }}, against
    {{ other }} for {{ root }}.
  root-is-id: "The conclusion does not survive: the root is {{ best }}, with {{ gain }} {{ value }}."
  no-root: "The conclusion does not survive: no attribute divides the rows."
