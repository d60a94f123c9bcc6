comma: ","
semicolon: ";"
first: To begin
part: Part ({{ letter }})
rounded:
  zero: To the nearest whole number, this is **{{ answer }}**.
  one: To 1 place, this is **{{ answer }}**.
  other: To {{ n }} places, this is **{{ answer }}**.
too-low: That is lower than the answer could possibly be.
too-high: That is higher than the answer could possibly be.
