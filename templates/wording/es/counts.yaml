unit: casos
class: Clase {{ n }}
branch: Rama {{ n }}
number: {2: dos, 3: tres, 4: cuatro, 5: cinco}
described:
  zero: 0 {{ unit }} con la etiqueta «{{ label }}»
  one: 1 {{ singular }} con la etiqueta «{{ label }}»
  other: "{{ n }} {{ unit }} con la etiqueta «{{ label }}»"
labelled:
  zero: 0 con la etiqueta «{{ label }}»
  one: 1 con la etiqueta «{{ label }}»
  other: "{{ n }} con la etiqueta «{{ label }}»"
node-holds: Un nodo de un árbol de decisión contiene {{ holdings }}.
node-of-unit-holds: "Un nodo de un árbol de decisión contiene un grupo de {{ unit }}: {{ holdings }}."
node-table: La tabla da el número de {{ unit }} de cada clase en un nodo de un árbol de decisión.
split: Una regla divide el conjunto de {{ unit }} en {{ branches }} ramas.
split-by: El conjunto de {{ unit }} se divide en {{ branches }} ramas según el atributo «{{ attribute }}».
split-table: La tabla da los recuentos de cada clase.
branch-holds: La {{ branch }} contiene {{ holdings }}.
named-branch-holds: La rama «{{ branch }}» contiene {{ holdings }}.
contest: Hay {{ count }} formas de dividir el mismo conjunto de {{ unit }}.
contest-table: La tabla da los recuentos de cada rama en el orden ({{ classes }}).
candidate: División {{ letter }}
candidate-lead: "**{{ name }}.**"
split-column: División
branch-column: Rama
class-column: Clase
count-row: Recuento
node-alt: Un nodo cuyos recuentos de {{ classes }} son {{ parent }}.
split-alt: "Una división. En el nodo padre, los recuentos de {{ classes }} son {{ parent }}. Sus ramas: {{ children }}."
solved: Solución paso a paso de {{ split }}
flawed: >-
  A un estudiante se le pidió la {{ gain }}, con esta indicación: «{{ instruction }}» Su desarrollo
  tiene un error.
flawed-claim: Por tanto, la {{ gain }} es {{ claim }}.
not-that: Ese error no está en este desarrollo.
with-gains: "{{ answer }} ({{ gains }})"
with-gains-in:
  2: "{{ answer }} (en bits: {{ gains }})"
  e: "{{ answer }} (con logaritmos naturales: {{ gains }})"
  10: "{{ answer }} (en base 10: {{ gains }})"
ask:
  surprise: >-
    Se elige al azar un elemento de este grupo de {{ unit }}. Calcula la sorpresa de saber que su
    clase es «{{ label }}».
  entropy: Calcula la {{ measure }} del nodo.
  parent: Calcula la {{ measure }} del nodo padre.
  child: Calcula la {{ measure }} de la {{ branch }}.
  named-child: Calcula la {{ measure }} de la rama «{{ branch }}».
  weighted: Calcula la media ponderada de la {{ measure }} de las ramas.
  summed: Calcula la {{ measure }} total de las ramas.
  sizes: Calcula la información de la división, que es la entropía de los tamaños de las ramas.
  gain: Calcula la {{ gain }} de la división.
  better: ¿Qué división es mejor según la {{ gain }}?
  best: ¿Qué división es la mejor según la {{ gain }}?
  rank: Ordena las divisiones de mayor a menor {{ gain }}.
  error: ¿Cuál es el error?
  mended: Calcula el valor correcto de la {{ gain }}.
base-and-unit:
  2: Usa la base 2 (bits).
  e: Usa logaritmos naturales (nats).
  10: Usa la base 10.
base:
  2: Usa la base 2.
  e: Usa logaritmos naturales.
  10: Usa la base 10.
impossible:
  negative: No puede ser, porque esta cantidad nunca es negativa.
  node: >-
    No puede ser. Supera la {{ measure }} de un nodo con todas las clases igual de frecuentes, que es
    la máxima posible.
  weighted: No puede ser. La {{ measure }} conjunta de las ramas nunca supera la del padre.
  gain: No puede ser. Una ganancia nunca supera la {{ measure }} del padre.
  ratio: No puede ser, porque una razón de ganancia nunca es mayor que 1.
