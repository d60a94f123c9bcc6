target: Clase
"yes": "sí"
"no": "no"
none: ninguna
lead: Se trata de predecir «{{ target }}» a partir de la tabla.
tree-lead: Este árbol predice «{{ target }}».
new-row: "Llega una fila nueva:"
fitted: El árbol siguiente se ha construido con esta tabla para predecir «{{ target }}».
convention:
  multiway: Una división crea una rama por cada valor.
  two-way: Una división reparte los valores de un atributo en dos grupos, de la mejor forma posible.
  numeric: Un atributo numérico se corta en dos por su mejor punto medio.
  by-gain: Esa elección se hace por ganancia de información, antes de calcular ninguna razón.
  tie: Si hay un empate, vale cualquier respuesta que el empate permita.
  blanks: >-
    Una fila marcada con ? se omite al calcular el umbral y la ganancia de ese atributo. Después
    sigue la rama más grande, para que los atributos se comparen con todas las filas.
  ratio: Como en C4.5, solo se pueden elegir atributos cuya ganancia de información sea al menos la media.
grow: Construye el árbol completo, eligiendo cada división según la {{ gain }}.
stop: Detente cuando un nodo sea puro o no se pueda dividir.
stop-at: >-
  Detente cuando un nodo sea puro, no se pueda dividir o esté a profundidad {{ n }}. La raíz está a
  profundidad 0.
break-ties:
  numeric: Deshaz los empates como prefieras.
  choice: En caso de empate, toma la columna situada más a la izquierda y su umbral más bajo.
then-follow: >-
  Después, recorre tu árbol con cada una de las filas indicadas. Di qué atributo encuentra a
  continuación o, si ha llegado a una hoja, la clase de esa hoja.
leaf: Hoja {{ n }}
ask:
  root: ¿Qué atributo se elige para la raíz según la {{ gain }}?
  best: Calcula la {{ gain }} de ese atributo.
  gain: Calcula la {{ gain }} al dividir por «{{ name }}».
  ranking: Ordena los atributos de mayor a menor {{ gain }}.
  node:
    zero: ¿Qué atributo está en la raíz?
    one: ¿Adónde llega la fila {{ row }} tras 1 división?
    other: ¿Adónde llega la fila {{ row }} tras {{ n }} divisiones?
  leaf: ¿A qué hoja llega la fila?
  class: ¿Qué predice el árbol para ella?
  errors: ¿Cuántas filas de la tabla clasifica mal el árbol?
  error-rate: Calcula el error de entrenamiento del árbol, como proporción de las filas.
  threshold: ¿Con qué umbral da una división por «{{ name }}» la mayor {{ gain }}?
  threshold-gain: Calcula la {{ gain }} con ese umbral.
how:
  leaf: Escribe su número.
  threshold: Da el punto medio entre dos valores consecutivos. Los valores ≤ el umbral van a la izquierda.
any-between: "{{ value }} (se acepta de {{ low }} a {{ high }})"
step:
  best: La {{ gain }} de la raíz
  follow: Empieza en la raíz
  leaf: Lee la hoja
  sort: Recorre el árbol con cada fila
  count: Cuenta los errores
  thresholds: Prueba cada umbral
  cut: El mejor corte, en detalle
column:
  leaf: Hoja
  predicts: Predice
  rows: Filas
  wrong: Fallos
ranked: >-
  De mayor a menor, el orden es **{{ order }}**. Solo vale en la raíz: los nodos inferiores se
  evalúan de nuevo con sus propias filas.
wrong-rows: El árbol falla {{ n }} de las {{ total }} filas.
turn: La fila tiene {{ name }} = {{ value }}, así que sigue la rama «{{ branch }}».
ends: Termina en la **{{ leaf }}**, que predice **{{ label }}**.
impossible:
  error-rate: No puede ser, porque una proporción de las filas nunca es mayor que 1.
  errors: No puede ser. La tabla no tiene tantas filas.
mistakes:
  id-column:
    name: Eligió el número de fila
    feedback: >-
      El número de fila deja puras todas las ramas, pero no dice nada de una fila nueva. No es un
      atributo.
  below-average-gain:
    name: Ignoró la regla de la ganancia media
    feedback: >-
      Ese atributo tiene la mayor razón, pero su ganancia es inferior a la media, así que C4.5 lo
      descarta.
  root-ranking:
    name: Reutilizó el orden de la raíz
    feedback: >-
      Ese atributo es el siguiente en la tabla completa. Vuelve a calcular las ganancias solo con
      las filas que llegan a este nodo.
  early-leaf:
    name: Se detuvo en un nodo mezclado
    feedback: Comprueba las clases de todas las filas que llegan a este nodo antes de convertirlo en hoja.
  needless-split:
    name: Dividió un nodo ya terminado
    feedback: Comprueba qué filas llegan a este nodo y si se le aplica la regla de parada.
  wrong-side:
    name: Envió un valor igual al umbral al lado equivocado
    feedback: Uno de los valores de la fila coincide con un umbral. Comprueba qué rama lo incluye.
  wrong-branch:
    name: Siguió una rama equivocada
    feedback: Ahí se llega por un desvío equivocado. En cada nodo, compara el valor de la fila con las ramas.
  rows-right:
    name: Contó las filas acertadas
    feedback: Eso mide las filas que el árbol acierta, no las que falla.
  majority-error:
    name: No usó el árbol
    feedback: Ese es el error de predecir siempre la clase más frecuente. Usa las hojas del árbol.
  mixed-leaves:
    name: Contó hojas en vez de filas
    feedback: Eso cuenta las hojas que cometen algún error. Cuenta las filas que clasifican mal.
  unweighted-leaves:
    name: Promedió las hojas con pesos iguales
    feedback: Las hojas tienen distinto tamaño. Suma sus filas mal clasificadas y divide entre el total de filas.
  wrong-over-right:
    name: Dividió entre las filas acertadas
    feedback: Divide las filas mal clasificadas entre todas las filas, no entre las acertadas.
  count-as-rate:
    name: Dio un recuento en vez de una proporción
    feedback: Eso parece un número de filas. Se pide qué proporción de la tabla representan.
  rate-as-count:
    name: Dio una proporción en vez de un recuento
    feedback: Eso parece una proporción de la tabla. Se pide un número de filas.
  median:
    name: Cortó por la mitad
    feedback: Ese corte parte las filas por la mitad, pero no se busca el equilibrio. Compara la ganancia de cada punto medio.
