rows:
  one: la fila {{ list }}
  other: las filas {{ list }}
target:
  named: La variable objetivo es {{ name }}.
  last: La variable objetivo es {{ name }}, la última columna. Con \`target=...\` se indica otra.
  likeliest: La variable objetivo es {{ name }}, la última columna que lo parece. Con \`target=...\` se indica otra.
  other: La columna {{ name }} se usa como atributo. Si es la variable objetivo, indícalo con \`target=...\`.
sheet: Se ha leído la hoja {{ name }}, y no {{ others }}. Con \`sheet=...\` se indica otra.
encoding: >-
  {{ name }} no está en Unicode y se ha leído como {{ encoding }}, lo que da «{{ sample }}». Si no es
  correcto, indica la codificación con \`encoding=...\`, como cp1252 o mac-roman, o guarda el archivo en UTF-8.
skipped:
  one: La línea {{ list }} del archivo no es una fila de datos y se ha omitido.
  other: Las líneas {{ list }} del archivo no son filas de datos y se han omitido.
short:
  one: A la línea {{ list }} del archivo le faltan celdas. Las últimas se han tomado como vacías.
  other: A las líneas {{ list }} del archivo les faltan celdas. Las últimas se han tomado como vacías.
dates: >-
  La hoja de cálculo tiene fechas u horas en la columna {{ name }}, en {{ rows }}, que se tratan como
  categorías. Puede que las haya creado a partir de intervalos como 10-30.
unlabelled:
  one: "Se omite 1 fila porque su variable objetivo está vacía o se desconoce: {{ rows }}."
  other: "Se omiten {{ n }} filas porque su variable objetivo está vacía o se desconoce: {{ rows }}."
ignored:
  one: La columna {{ list }} se ignora, como se ha pedido.
  other: Las columnas {{ list }} se ignoran, como se ha pedido.
identifier:
  one: >-
    Se omite la columna {{ list }}: parece un número de fila o un identificador, que se ajustaría a
    estas filas sin predecir nada. Con \`keep=...\` se conserva.
  other: >-
    Se omiten las columnas {{ list }}: parecen números de fila o identificadores, que se ajustarían
    a estas filas sin predecir nada. Con \`keep=...\` se conservan.
regression: >-
  La variable objetivo es numérica, así que el problema es de regresión. Con \`measure="entropy"\`, sus
  valores se tratan como clases.
coded: >-
  Los números de {{ name }} se tratan como clases. Con \`measure="variance"\` se tratan como cantidades.
numeric:
  one: >-
    La columna {{ list }} es numérica, así que se divide en dos por un umbral a medio camino entre
    valores consecutivos. Con \`categorical=...\` tiene una rama por valor.
  other: >-
    Las columnas {{ list }} son numéricas, así que cada una se divide en dos por un umbral a medio
    camino entre valores consecutivos. Con \`categorical=...\`, una columna tiene una rama por valor.
blank-number: >-
  La columna {{ name }} está vacía en {{ rows }}, así que su umbral y su ganancia se calculan con el
  resto ({{ n }}). Después, los valores vacíos siguen la rama más grande, tanto en el árbol como al
  comparar atributos.
blank-text: La columna {{ name }} está vacía o se desconoce en {{ rows }}. Eso cuenta como un valor más, que se muestra como «?».
doubtful: En {{ name }}, «{{ text }}» se lee como {{ value }}, y los demás números igual.
read-as: «{{ typed }}» como «{{ value }}»
merged: En {{ name }} no se tienen en cuenta las pequeñas diferencias de escritura, con lo que se lee {{ list }}.
cased: En {{ name }}, los códigos {{ list }} se mantienen separados, porque el archivo los distingue por las mayúsculas.
excluded:
  one: Se omite la columna {{ list }}, porque el archivo indica que no es un atributo. Con \`keep=...\` se conserva.
  other: Se omiten las columnas {{ list }}, porque el archivo indica que no son atributos. Con \`keep=...\` se conservan.
unit: La columna {{ name }} se lee como números, sin la unidad {{ unit }}.
remarks: La columna {{ name }} se usa como atributo. Si solo contiene observaciones, se omite con \`ignore=...\`.
frequency:
  unused: Si la columna {{ name }} dice cuántos casos representa cada fila, indícalo con \`frequency=...\`.
  used: Cada fila se repite tantas veces como dice {{ name }}. Resultan {{ n }} filas, numeradas de nuevo.
