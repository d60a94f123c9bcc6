# Sentences must be grammatical whatever fills their slots. So every name of a measure or a gain is
# feminine, units and labels take no article or adjective, and "o bien" never has to become "u".
# Decimals are written as maths, so that they follow a bank's `decimal_comma`.
and: "{{ first }} y {{ last }}"
or: "{{ first }} o bien {{ last }}"
places:
  zero: Da la respuesta como número entero.
  one: Da la respuesta con 1 decimal.
  other: Da la respuesta con {{ n }} decimales.
how:
  interval: Escribe un número.
  names: Escribe el nombre.
  order: Separa los nombres con comas.
  choice: Elige una opción.
  choices: Elige todas las opciones correctas.
  open: Responde en unas pocas frases.
filler: Ningún error conocido (relleno)
pitfalls:
  mistake: Error
  example: Ejemplo
  gives: Da
  right: Debería dar
