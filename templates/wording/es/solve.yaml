title: Solución de {{ name }}
size: La tabla tiene {{ rows }} y {{ attributes }}. Las divisiones se comparan según la {{ gain }}.
attributes:
  zero: ningún atributo
  one: 1 atributo
  other: "{{ n }} atributos"
base:
  2: Los logaritmos son en base 2.
  e: Los logaritmos son naturales.
  10: Los logaritmos son en base 10.
nothing:
  step: No hay nada que aprender
  pure: >-
    En todas las filas, {{ target }} es {{ value }}. No hay nada que aprender: ninguna división
    puede mejorar eso, así que el árbol es una sola hoja.
  alike: >-
    Cada atributo tiene el mismo valor en todas las filas. No hay nada que aprender: ninguna
    división distingue las filas, así que el árbol es una sola hoja.
  no-attributes: >-
    Se han omitido todas las columnas salvo la variable objetivo. No hay nada que aprender, porque
    no hay por dónde dividir.
  level-step: Ninguna división ayuda por sí sola
  level: >-
    La {{ gain }} de cada atributo es exactamente 0, así que ninguno enseña nada por sí solo. Dos
    juntos aún podrían predecir la variable objetivo, como en la disyunción exclusiva, así que
    \`tree=True\` divide de todos modos.
mistakes:
  variance-as-rss:
    name: Varianza dada como SCR
    feedback: Has usado la varianza. La SCR es la suma de los residuos al cuadrado, no su media.
  variances-summed:
    name: Sumó varianzas en vez de sumas de cuadrados
    feedback: Has sumado las varianzas de los hijos. Suma sus sumas de residuos al cuadrado.
  rss-as-variance:
    name: SCR dada como varianza
    feedback: Has usado sumas de residuos al cuadrado. Una varianza divide esa suma entre el número de filas.
  sample-variance:
    name: Uso de la varianza muestral
    feedback: Has dividido entre el número de filas menos uno. Aquí, una varianza divide entre el número de filas.
  standard-deviation:
    name: Uso de la desviación típica
    feedback: Has usado desviaciones típicas. Usa las varianzas, sin raíz cuadrada.
