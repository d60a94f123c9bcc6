# A claim's name may be of either gender and number, so none follows an article.
title: Revisión de una solución
or: "; o bien&#32;"
reason: "**{{ claim }}.** {{ why }}"
implied-root: No se indica ninguna raíz. Con las cifras de la propia solución se elegiría {{ root }}.
assumed-order: Las listas de recuentos se leen en el orden {{ classes }}, el que mejor encaja. Con `classes` se indica otro.
step:
  table: La tabla completa
  split: El desarrollo
  root: La raíz
  conclusion: Conclusión
column:
  claim: Afirmación
  claimed: Valor dado
  truth: Debería ser
  verdict: Veredicto
claim:
  of: "{{ what }} de {{ name }}"
  class-counts: recuentos de las clases
  counts: recuentos
  entropy: "{{ measure }} del padre"
  child: "{{ measure }} de la rama {{ label }}"
  weighted: "{{ measure }} ponderada"
  split_information: información de la división
  threshold: umbral
  root: raíz
verdict:
  right: correcta
  miscounted: error de recuento
  follows: arrastra un error anterior
  mistake: error conocido
  slip: error de cálculo
count:
  bare: "{{ n }} de «{{ label }}»"
  in-rows: "{{ n }} de «{{ label }}» ({{ rows }})"
  parent: Hay {{ truth }}, y no {{ claimed }}.
  branch: La rama «{{ label }}» tiene {{ truth }}, y no {{ claimed }}.
why:
  rounded: Es correcto con las cifras redondeadas de la propia solución.
  follows: "El cálculo está bien, pero arrastra un error anterior: {{ earlier }}."
  own: Los pasos anteriores de la propia solución dan {{ value }}.
  should: El cálculo da {{ value }}.
  slip: Ningún error conocido explica la cifra.
  mistake: "Es lo que da un error conocido: {{ names }}."
  likely: "Parece un error conocido: {{ names }}."
  base:
    2: En base 2, y sin ningún otro error, sería {{ value }}.
    e: Con logaritmos naturales, y sin ningún otro error, sería {{ value }}.
    10: En base 10, y sin ningún otro error, sería {{ value }}.
  threshold: Da una ganancia de {{ own }}, y el mejor umbral da {{ best }}.
  root:
    follows: "Tiene el mayor valor según las cifras de la propia solución, pero arrastra un error anterior: {{ earlier }}."
    id-column: Esa columna solo identifica las filas. Se ajusta a todas y no predice nada.
    lowest-gain: Tiene la menor ganancia. La raíz es el atributo que tiene la mayor.
    wrong-comparison: >-
      Ninguna cifra está mal, pero no es el mejor atributo. Compara más decimales, compara los
      atributos con las mismas filas y, con la razón de ganancia,
      limítate a los atributos cuya ganancia sea al menos la media.
    not-highest: No tiene el mayor valor, ni siquiera según las cifras de la propia solución.
tally:
  right: {one: 1 es correcta, other: "{{ n }} son correctas"}
  miscounted: {one: 1 tiene un error de recuento, other: "{{ n }} tienen errores de recuento"}
  follows: {one: 1 arrastra un error anterior, other: "{{ n }} arrastran un error anterior"}
  mistake: {one: 1 tiene un error conocido, other: "{{ n }} tienen errores conocidos"}
  slip: {one: 1 tiene un error de cálculo, other: "{{ n }} tienen errores de cálculo"}
summary:
  one: De 1 afirmación, {{ list }}.
  other: De {{ n }} afirmaciones, {{ list }}.
all-right: {one: La afirmación es correcta., other: "Las {{ n }} afirmaciones son correctas."}
end:
  figure: el valor de «{{ claim }}» debería ser {{ truth }}, y no {{ claimed }}
  figures-fall: "La conclusión no se sostiene: {{ list }}."
  figures-stand: "La conclusión se sostiene. No hay ningún error en lo siguiente: {{ list }}."
  root-stands: "La conclusión se sostiene: {{ root }} es una raíz correcta, con una {{ gain }} de {{ other }}."
  root-falls: >-
    La conclusión no se sostiene: la raíz es {{ best }}, con una {{ gain }} de {{ value }}, frente a
    {{ other }} de {{ root }}.
  root-is-id: "La conclusión no se sostiene: la raíz es {{ best }}, con una {{ gain }} de {{ value }}."
  no-root: "La conclusión no se sostiene: ningún atributo separa las filas."
