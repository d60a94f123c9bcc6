row: Fila
all-rows: Todas las filas
rows:
  one: la fila {{ rows }}
  other: las filas {{ rows }}
row-count:
  one: 1 fila
  other: "{{ n }} filas"
and-more: "{{ some }} y {{ n }} más"
up-to: ≤ {{ value }}
above: \> {{ value }}
compared: "{{ name }} {{ branch }}"
equals: "{{ name }} = {{ branch }}"
of-class: "{{ n }} de «{{ label }}»"
measure:
  variance: varianza
  rss: SCR
gain:
  variance: reducción de la varianza
  rss: reducción de la SCR
column:
  attribute: Atributo
  threshold: Umbral
  rows: Filas
  size: Total
  mean: Media
  variance: Varianza
  rss: SCR
  impurity: Impureza
  counts: Ramas ({{ classes }})
  means: Medias de las ramas
  weighted: Media ponderada
  summed: Suma
  gain: Ganancia
  split-information: Información de la división
  ratio: Razón de ganancia
step:
  parent: La {{ measure }} de toda la tabla
  attribute: División por {{ name }}
  compare: Compara los atributos
  node: Donde {{ way }}
  tree: El árbol
holds: Entre las {{ n }} filas hay {{ counts }}.
spread: Las {{ n }} filas tienen media {{ mean }} y {{ measure }} {{ value }}.
impurity-is: Su {{ measure }} es {{ value }}.
known-rows: Este atributo se evalúa con las filas en las que no está vacío ({{ n }}).
with-blanks: >-
  Los atributos deben compararse con las mismas filas. Con los valores vacíos en la rama más grande,
  adonde los envía un árbol, la {{ gain }} con las {{ n }} filas es {{ value }}.
one-value: No divide las filas, así que su ganancia es 0.
weighted: >-
  Ponderada por tamaño, la {{ measure }} media de las ramas es {{ weighted }}. Al restarla de
  {{ parent }} queda una ganancia de {{ gain }}.
summed: >-
  Sumada, la {{ measure }} de las ramas es {{ weighted }}. Al restarla de {{ parent }} queda una
  ganancia de {{ gain }}.
thresholds:
  one: Hay dos valores, así que solo hay un sitio por donde cortar.
  other: Ordena los valores y prueba cada uno de los {{ n }} puntos medios entre valores consecutivos.
groupings: Reparte los {{ n }} valores en dos grupos, de la forma que dé la mayor ganancia.
best-threshold:
  one: La ganancia es máxima con el umbral **{{ first }}**.
  other: Los umbrales **{{ all }}** empatan con la mayor ganancia. Se toma {{ first }}.
none-divides: Ningún atributo separa las filas, así que no hay por dónde dividir.
only-divides: Solo **{{ name }}** divide estas filas, así que se elige.
average-gain:
  one: >-
    C4.5 solo considera los atributos cuya ganancia es al menos la media, que es {{ mean }}. Solo
    queda **{{ names }}**, así que se elige.
  other: >-
    C4.5 solo considera los atributos cuya ganancia es al menos la media, que es {{ mean }}. Eso
    reduce la elección a {{ names }}.
best:
  one: "**{{ names }}** tiene la mayor {{ gain }}."
  other: "**{{ names }}** empatan exactamente con la mayor {{ gain }}, así que vale cualquiera."
best-eligible:
  one: Con esa condición, **{{ names }}** tiene la mayor {{ gain }}.
  other: Con esa condición, **{{ names }}** empatan exactamente con la mayor {{ gain }}, así que vale cualquiera.
takes: Esta solución continúa con {{ name }}.
node:
  mixed: Este nodo contiene {{ rows }}, con {{ counts }}. Su {{ measure }} es {{ value }}.
  spread: Este nodo contiene {{ rows }}. Su {{ measure }} es {{ value }}.
leaf:
  pure: Este nodo contiene {{ rows }}. Es puro, así que es una hoja que predice **{{ label }}**.
  majority: >-
    Este nodo contiene {{ rows }}, con {{ counts }}. {{ why }} Es una hoja que predice la clase más
    frecuente, **{{ label }}**.
  tied: >-
    Este nodo contiene {{ rows }}, con {{ counts }}. {{ why }} Es una hoja que puede predecir
    cualquiera de las clases empatadas. Esta solución toma **{{ label }}**.
  mean: Este nodo contiene {{ rows }}. Es una hoja que predice su media, **{{ mean }}**.
  alike: Ningún atributo distingue estas filas.
  depth: El árbol no puede ser más profundo.
and-so-on: Los demás nodos se resuelven igual, cada uno con sus propias filas.
deepest: Ningún árbol crece más allá de la profundidad {{ n }}.
size:
  one: El árbol es una sola hoja.
  other: El árbol tiene {{ n }} hojas y profundidad {{ depth }}.
errors:
  zero: Acierta las {{ total }} filas.
  one: Falla 1 de las {{ total }} filas.
  other: Falla {{ n }} de las {{ total }} filas.
picture:
  legend: Cada nodo muestra sus recuentos de {{ classes }}.
  cut: No cabe en una página, así que solo se muestra la parte superior.
  leaves-below:
    one: … 1 hoja
    other: … {{ n }} hojas
  more-branches:
    one: 1 rama más
    other: "{{ n }} ramas más"
  lone: "Un árbol de una sola hoja: {{ node }}."
  root: "Un árbol de decisión. La raíz es {{ node }}: {{ branches }}."
  node: "Tras {{ way }} viene {{ node }}: {{ branches }}."
