comma: ","
semicolon: ";"
first: Para empezar
part: Apartado ({{ letter }})
rounded:
  zero: Redondeado al entero más próximo, es **{{ answer }}**.
  one: Con 1 decimal, es **{{ answer }}**.
  other: Con {{ n }} decimales, es **{{ answer }}**.
too-low: La respuesta no puede ser tan baja.
too-high: La respuesta no puede ser tan alta.
