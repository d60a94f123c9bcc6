measure:
  entropy: entropía
  gini: impureza de Gini
  error: tasa de error
  deviance: devianza
gain:
  entropy: ganancia de información
  gini: reducción de la impureza de Gini
  error: reducción de la tasa de error
  deviance: reducción de la devianza
  ratio: razón de ganancia
parent: Padre
sizes: Tamaños de las ramas
sizes-are: Las ramas contienen {{ sizes }} de un total de {{ n }}.
node: "{{ name }} ({{ counts }}): {{ maths }}"
node-with-zero: "{{ name }} ({{ counts }}): {{ maths }} (una clase vacía aporta 0)"
pure-node: "{{ name }} ({{ counts }}): el nodo es puro, así que {{ maths }}"
empty-node: "{{ name }}: el nodo está vacío y no tiene peso, así que se toma {{ maths }}"
parent-step: La {{ measure }} del padre
children-step: La {{ measure }} de cada hijo
mean-step: La media de los hijos, ponderada por su tamaño
sum-step: La suma de los hijos
gain-step: La ganancia es la diferencia
ratio-step: Divide entre la información de la división
compare-step: Compara
error-step: El error
error: "**{{ name }}.** {{ why }}"
shares-step: Las proporciones
shares: Al dividir cada recuento entre el total, {{ n }}, se obtiene {{ shares }}.
formula-step: La {{ measure }}
terms-step: Suma los términos
round-step: Redondea al final
pure: El nodo es puro, así que {{ maths }}
empty-class: Una clase vacía aporta 0.
count-step: Los recuentos
count: La clase tiene {{ count }} de un total de {{ n }}.
probability-step: La probabilidad
surprise-step: La sorpresa es su logaritmo cambiado de signo
zero-gain: Todos los hijos tienen las proporciones del padre, así que la ganancia es exactamente 0.
highest-wins: El mejor valor es el más alto, así que la respuesta es **{{ answer }}**.
in-base:
  2: Se usa la base 2.
  e: Se usan logaritmos naturales.
  10: Se usa la base 10.
rounded:
  zero: Redondeado al entero más próximo, **{{ answer }}**.
  one: Con 1 decimal, **{{ answer }}**.
  other: Con {{ n }} decimales, **{{ answer }}**.
exactly: El valor exacto es {{ exact }}. {{ rounded }}
means:
  method: Hijos combinados con
  mean: Media
  gain: Ganancia
  weighted: Media ponderada (correcto)
  unweighted: Media sin ponderar (incorrecto)
