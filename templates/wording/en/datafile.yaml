rows:
  one: row {{ list }}
  other: rows {{ list }}
target:
  named: The target is {{ name }}.
  last: The target is {{ name }}, the last column. \`target=...\` names another.
  likeliest: The target is {{ name }}, the last column that looks like one. \`target=...\` names another.
  other: The column {{ name }} is used as an attribute. If it is the target, name it with \`target=...\`.
sheet: The sheet {{ name }} was read, and not {{ others }}. \`sheet=...\` names another.
encoding: >-
  {{ name }} is not Unicode, and was read as {{ encoding }}, which gives “{{ sample }}”. If that looks
  wrong, give the encoding with \`encoding=...\`, such as cp1252 or mac-roman, or save the file as UTF-8.
skipped:
  one: Line {{ list }} of the file is not a row of data, and was skipped.
  other: Lines {{ list }} of the file are not rows of data, and were skipped.
short:
  one: Line {{ list }} of the file has too few cells. Its last ones were taken to be blank.
  other: Lines {{ list }} of the file have too few cells. Their last ones were taken to be blank.
dates: >-
  The spreadsheet holds dates or times for {{ name }} in {{ rows }}, which are treated as categories.
  It may have made them from ranges such as 10-30.
unlabelled:
  one: "1 row is left out because its target is blank or unknown: {{ rows }}."
  other: "{{ n }} rows are left out because their target is blank or unknown: {{ rows }}."
ignored:
  one: The column {{ list }} is ignored, as asked.
  other: The columns {{ list }} are ignored, as asked.
identifier:
  one: >-
    The column {{ list }} is left out: it looks like a row number or an ID, which would fit these
    rows and predict nothing. \`keep=...\` puts it back.
  other: >-
    The columns {{ list }} are left out: they look like row numbers or IDs, which would fit these
    rows and predict nothing. \`keep=...\` puts them back.
regression: >-
  The target is numeric, so this is a regression problem. \`measure="entropy"\` treats its values as
  classes.
coded: >-
  The numbers in {{ name }} are treated as classes. \`measure="variance"\` treats them as amounts.
numeric:
  one: >-
    The column {{ list }} is numeric, so it splits in two at a threshold midway between neighbouring
    values. \`categorical=...\` gives it a branch per value.
  other: >-
    The columns {{ list }} are numeric, so each splits in two at a threshold midway between
    neighbouring values. \`categorical=...\` gives a column a branch per value.
blank-number: >-
  The column {{ name }} is blank in {{ rows }}, so its threshold and gain are found from the other
  {{ n }}. Its blanks then follow the larger branch, in the tree and when attributes are compared.
blank-text: The column {{ name }} is blank or unknown in {{ rows }}. That is a value of its own, shown as “?”.
doubtful: In {{ name }}, “{{ text }}” is read as {{ value }}, and the other numbers likewise.
read-as: “{{ typed }}” as “{{ value }}”
merged: In {{ name }}, small differences in typing are disregarded, which reads {{ list }}.
cased: In {{ name }}, the codes {{ list }} are kept apart, because the file uses letter case to distinguish them.
excluded:
  one: The column {{ list }} is left out, because the file says that it is not an attribute. \`keep=...\` puts it back.
  other: The columns {{ list }} are left out, because the file says that they are not attributes. \`keep=...\` puts them back.
unit: The column {{ name }} is read as numbers, without the unit {{ unit }}.
remarks: The column {{ name }} is used as an attribute. If it only holds remarks, \`ignore=...\` leaves it out.
frequency:
  unused: If the column {{ name }} says how many cases each row stands for, name it with \`frequency=...\`.
  used: Each row is repeated as often as {{ name }} says. That makes {{ n }} rows, numbered afresh.
