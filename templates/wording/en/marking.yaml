correct: Correct.
follows: Correct. It follows from the rounded figures before it.
carried: >-
  This follows correctly from your earlier answer, so it earns its credit, although that answer
  was not right.
imprecise:
  one: Nearly. That is right as far as it goes, but 1 decimal place was asked for.
  other: Nearly. That is right as far as it goes, but {{ n }} decimal places were asked for.
wrong: That is not right, and no known mistake gives it. Check each step of your working.
wrong-choice: That is not right.
incomplete: That is not the whole answer.
together: Two slips together give this. {{ first }} {{ second }}
looks-like: This looks like a known slip, though so short an answer can match by chance. {{ slip }}
either: Another slip gives the same answer. {{ slip }}
pending: "A person marks this part. A model answer is: {{ answer }}"
read-as: "({{ typed }} was read as {{ value }}.)"
interval:
  open-low: any threshold above {{ low }} and at most {{ high }}
  open-high: any threshold of at least {{ low }} and below {{ high }}
  midpoint: "{{ value }} (accept {{ interval }})"
unreadable:
  number: >-
    That could not be read as one number. Type a decimal, a fraction such as 2/7, or an expression
    such as 3 - log2(7).
  choice: That is not one of the options. Type one letter, from {{ first }} to {{ last }}.
  choices: >-
    That could not be read as options. Type letters from {{ first }} to {{ last }}, separated by
    commas.
  names: "That is not one of the names. Choose from: {{ names }}."
  order: >-
    That could not be read as an order. List each of these once, with commas between: {{ names }}.
