and: "{{ first }} and {{ last }}"
or: "{{ first }} or {{ last }}"
places:
  zero: Give the answer as a whole number.
  one: Give the answer to 1 decimal place.
  other: Give the answer to {{ n }} decimal places.
how:
  interval: Give a number.
  names: Give the name.
  order: Separate them with commas.
  choice: Choose one.
  choices: Choose all that apply.
  open: Answer in a few sentences.
filler: No known mistake (filler)
pitfalls:
  mistake: Mistake
  example: Example
  gives: Gives
  right: Should be
