intro:
  classification: Cada nodo de este árbol de clasificación muestra cuántas observaciones de entrenamiento de cada clase llegan a él. Una hoja predice su clase más frecuente.
  regression: Cada nodo de este árbol de regresión muestra la suma de cuadrados de los residuos (SCR) de las observaciones de entrenamiento que llegan a él, respecto de su propia media.
rule: La poda por coste-complejidad elige el subárbol $T$ con la menor puntuación $R(T) + \alpha |T|$, donde $|T|$ es su número de hojas. Aquí $R(T)$ es {{ cost }}.
cost:
  errors: el **número** de observaciones de entrenamiento que $T$ clasifica mal
  error-rate: "la **tasa de error**: la fracción de las {{ cases }} observaciones de entrenamiento que $T$ clasifica mal"
  rss: la **SCR total** de sus hojas
  mse: "el **error cuadrático medio**: la SCR total de sus hojas dividida entre el número de observaciones de entrenamiento, que es {{ cases }}"
classes:
  first: "Sí"
  second: "No"
  numbered: Clase {{ n }}
node:
  count: "{{ name }}: {{ count }}"
  rss: SCR {{ rss }}
alt:
  fork: El nodo {{ name }} ({{ figures }}) tiene como hijos {{ children }}.
  leaf: El nodo {{ name }} ({{ figures }}) es una hoja.
ask:
  link: Al aumentar $\alpha$ desde 0, ¿qué nodo interno es el primero que se convierte en hoja (el eslabón más débil)?
  alpha: Al aumentar $\alpha$ desde 0, ¿en qué valor se produce la primera poda?
  next-alpha: Al seguir aumentando $\alpha$ tras la primera poda, ¿en qué valor se produce la segunda?
  subtree: ¿Qué nodos son las hojas del mejor subárbol para $\alpha = {{ alpha }}$?
  score: Calcula la puntuación del mejor subárbol para $\alpha = {{ alpha }}$.
how:
  link: Escribe su etiqueta.
  subtree: Escribe sus etiquetas, separadas por comas.
columns:
  node: Nodo
  errors: Errores
  rss: SCR
  cost: $R(t)$
  branch-cost: $R(T_t)$
  branch-leaves: $|T_t|$
  strength: $g(t)$
  leaves: Hojas
  tree-cost: $R(T)$
  score: Puntuación
steps:
  costs:
    title: El coste de cada nodo como hoja
    errors: Como hoja, un nodo $t$ clasifica mal todas las observaciones que no son de su clase más frecuente. Su número es $R(t)$.
    error-rate: Como hoja, un nodo $t$ clasifica mal todas las observaciones que no son de su clase más frecuente. Para obtener $R(t)$, divide entre las {{ cases }} observaciones, no entre las del nodo.
    mse: Divide la SCR de cada nodo entre las {{ cases }} observaciones para obtener su coste como hoja, $R(t)$.
  first:
    title: Busca el eslabón más débil
    method: |-
      Podar la rama $T_t$ que cuelga de un nodo interno $t$ sube el coste de $R(T_t)$, el total de las hojas de la rama, a $R(t)$, el del propio nodo. Compensa cuando $\alpha$ alcanza el aumento por cada hoja ahorrada:

      $$g(t) = \frac{R(t) - R(T_t)}{|T_t| - 1}$$
  second:
    title: Busca el siguiente eslabón más débil
    method: La poda ha cambiado el árbol, así que vuelve a calcular $g(t)$ en los nodos internos que quedan.
  weakest:
    one: El menor valor es el de **{{ nodes }}**, que se convierte en hoja en $\alpha = {{ alpha }}$.
    other: Los nodos **{{ nodes }}** empatan con el menor valor, y se podan a la vez en $\alpha = {{ alpha }}$.
  compare:
    title: Puntúa los subárboles
    method: Los subárboles con el mismo número de hojas pagan la misma penalización, así que basta comparar el de menor coste de cada tamaño.
  subtree:
    one: la raíz **{{ leaves }}** sola
    other: el subárbol con las hojas **{{ leaves }}**
  best:
    one: La menor puntuación es ${{ score }}$, y la obtiene {{ subtrees }}.
    other: "La menor puntuación es ${{ score }}$, y hay un empate: {{ subtrees }}. Vale cualquiera, aunque por convenio se conserva el subárbol más pequeño."
negative: Ni un coste ni un aumento de coste pueden ser negativos. Revisa el orden de la resta.
mistakes:
  not-recomputed:
    name: Reutilizó las cifras de la primera ronda
    feedback: Has reutilizado una cifra del árbol sin podar. Tras una poda, vuelve a calcular los nodos que quedan por encima.
  no-leaf-division:
    name: No dividió entre las hojas ahorradas
    feedback: Has usado todo el aumento de coste. Divídelo entre el número de hojas que ahorra la poda.
  divided-by-leaves:
    name: Dividió entre las hojas, no entre las ahorradas
    feedback: Has dividido entre el número de hojas de la rama. El nodo podado pasa a ser una hoja, así que se ahorra una menos.
  counted-splits:
    name: Penalizó las divisiones, no las hojas
    feedback: Has penalizado cada división. La penalización es por hoja, y hay una hoja más que divisiones.
  no-penalty:
    name: Omitió la penalización
    feedback: Has usado solo el coste de entrenamiento. Suma la penalización de cada hoja antes de comparar.
  counted-nodes:
    name: Penalizó todos los nodos
    feedback: Has penalizado todos los nodos. En el tamaño de un árbol solo cuentan las hojas.
  total-for-mean:
    name: No dividió entre el número de observaciones
    feedback: Has usado totales. En esta pregunta, el coste se divide entre el número de observaciones de entrenamiento.
  mean-for-total:
    name: Usó tasas de error en vez de recuentos
    feedback: Has usado tasas de error. En esta pregunta, el coste es el número de errores.
  own-size-rate:
    name: Dividió los errores de cada nodo entre su propio tamaño
    feedback: Has dividido los errores de cada nodo entre su propio tamaño. Divide entre todas las observaciones de entrenamiento, para poder sumar los costes de las hojas.
  lowest-nodes-only:
    name: Probó solo las divisiones más bajas
    feedback: Has probado solo los nodos cuyos dos hijos son hojas. Cualquier nodo interno puede ser el eslabón más débil.
  strongest-link:
    name: Tomó el eslabón más fuerte
    feedback: Has tomado el mayor cociente. El eslabón más débil es el que tiene el menor.
  first-alpha:
    name: Se detuvo en la primera poda
    feedback: Eso corresponde a la primera poda. Convierte ese nodo en hoja y busca el eslabón más débil de lo que queda.
  unpruned-score:
    name: Puntuó el árbol sin podar
    feedback: Has puntuado el árbol sin podar. Compáralo con sus subárboles.
  highest-score:
    name: Tomó la mayor puntuación
    feedback: Has tomado la mayor puntuación. La puntuación es un coste, así que el mejor subárbol tiene la menor.
  penalty-once:
    name: Sumó la penalización una sola vez
    feedback: Has sumado la penalización una vez. Se paga por cada hoja.
