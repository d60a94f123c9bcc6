unit: cases
class: Class {{ n }}
branch: Branch {{ n }}
number: {2: two, 3: three, 4: four, 5: five}
described:
  zero: no {{ label }} {{ unit }}
  one: 1 {{ label }} {{ singular }}
  other: "{{ n }} {{ label }} {{ unit }}"
labelled:
  zero: none labelled “{{ label }}”
  one: 1 labelled “{{ label }}”
  other: "{{ n }} labelled “{{ label }}”"
node-holds: One node of a decision tree holds {{ holdings }}.
node-of-unit-holds: "One node of a decision tree holds these {{ unit }}: {{ holdings }}."
node-table: The table counts the {{ unit }} at one node of a decision tree.
split: A rule splits the {{ unit }} into {{ branches }} branches.
split-by: The {{ unit }} are split by {{ attribute }} into {{ branches }} branches.
split-table: The table gives the class counts.
branch-holds: "{{ branch }} holds {{ holdings }}."
named-branch-holds: The “{{ branch }}” branch holds {{ holdings }}.
contest: There are {{ count }} ways to split the same {{ unit }}.
contest-table: The table gives each branch's class counts as ({{ classes }}).
candidate: Split {{ letter }}
candidate-lead: "**{{ name }}.**"
split-column: Split
branch-column: Branch
class-column: Class
count-row: Count
node-alt: A node whose counts of {{ classes }} are {{ parent }}.
split-alt: "A split. The parent's counts of {{ classes }} are {{ parent }}. Its branches: {{ children }}."
solved: Worked solution of {{ split }}
flawed: >-
  A student was asked for the {{ gain }}, and told: “{{ instruction }}” The working has one mistake.
flawed-claim: So the {{ gain }} is {{ claim }}.
not-that: That mistake is not in this working.
with-gains: "{{ answer }} ({{ gains }})"
with-gains-in:
  2: "{{ answer }} (in bits: {{ gains }})"
  e: "{{ answer }} (with natural logarithms: {{ gains }})"
  10: "{{ answer }} (in base 10: {{ gains }})"
ask:
  surprise: >-
    One of the {{ unit }} is picked at random. Find the surprise of learning that its class is
    “{{ label }}”.
  entropy: Find the {{ measure }} of the node.
  parent: Find the {{ measure }} of the parent node.
  child: Find the {{ measure }} of {{ branch }}.
  named-child: Find the {{ measure }} of the “{{ branch }}” branch.
  weighted: Find the weighted mean {{ measure }} of the branches.
  summed: Find the total {{ measure }} of the branches.
  sizes: Find the split information, which is the entropy of the branch sizes.
  gain: Find the {{ gain }} of the split.
  better: Which split is better, judged by {{ gain }}?
  best: Which split is best, judged by {{ gain }}?
  rank: Rank the splits by {{ gain }}, highest first.
  error: What is the mistake?
  mended: Find the correct {{ gain }}.
base-and-unit:
  2: Use base 2 (bits).
  e: Use natural logarithms (nats).
  10: Use base 10.
base:
  2: Use base 2.
  e: Use natural logarithms.
  10: Use base 10.
impossible:
  negative: That cannot be right, because this quantity is never negative.
  node: >-
    That cannot be right. It is above the {{ measure }} of a node whose classes are equally common,
    which is the most there can be.
  weighted: That cannot be right. The branches' combined {{ measure }} is never above the parent's.
  gain: That cannot be right. A gain is never above the parent's {{ measure }}.
  ratio: That cannot be right, because a gain ratio is never above 1.
