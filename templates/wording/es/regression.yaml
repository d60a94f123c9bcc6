setting: La tabla muestra un conjunto de entrenamiento.
model: Un árbol de regresión con una sola división predice {{ response }} a partir de {{ predictors }}. Cada hoja predice la media de sus respuestas de entrenamiento.
given: "{{ model }} La división es {{ rule }}."
rule:
  left: "{{ name }} < {{ threshold }}"
  right: "{{ name }} ≥ {{ threshold }}"
  equal: "{{ name }} = {{ value }}"
between: cualquier umbral entre {{ low }} y {{ high }}
ask:
  threshold: Halla un umbral $s$ con el que la división {{ name }} < $s$ tenga la menor suma de cuadrados de los residuos (SCR).
  split: ¿Qué división tiene la menor suma de cuadrados de los residuos (SCR)?
  rss: Calcula la suma de cuadrados de los residuos (SCR) total tras la división.
  reduction: ¿Cuánto reduce la división la suma de cuadrados de los residuos (SCR)?
  prediction: ¿Qué valor de {{ response }} predice el árbol para una nueva observación con {{ case }}?
columns:
  split: División
  left-mean: Media izq.
  right-mean: Media der.
  left: SCR izq.
  right: SCR der.
  total: SCR total
steps:
  search: Prueba todas las divisiones
  candidates: Solo importan los huecos entre valores consecutivos, así que prueba el punto medio de cada uno. Las filas por debajo del umbral van a la izquierda.
  winner:
    one: El menor total es el de **{{ splits }}**. Cualquier umbral del mismo hueco reparte las filas igual.
    other: Las divisiones **{{ splits }}** empatan con el menor total, así que vale cualquiera. El desarrollo siguiente usa la primera.
  leaf: La hoja con {{ rule }}
  lone: Su única respuesta es ${{ value }}$, que es también su media, así que su SCR es 0.
  mean: $$\bar{y} = {{ sum }} = {{ mean }}$$
  squares: $$\text{SCR} = {{ sum }} = {{ rss }}$$
  add: Suma las dos hojas
  total: |-
    Cada SCR ya es una suma sobre las filas, así que no hacen falta pesos.

    $$\text{SCR} = {{ sum }} = {{ total }}$$
  parent: Todas las filas, antes de la división
  subtract: Resta
  difference: $$\text{Descenso} = {{ before }} - {{ after }} = {{ reduction }}$$
  predict: Predice
  lands: Con {{ name }} = {{ value }}, la observación cae en la hoja con {{ rule }}. La predicción es la media de esa hoja.
impossible:
  negative: Ni una SCR ni lo que la reduce una división pueden ser cantidades negativas.
  above: Eso supera la SCR anterior a la división, lo cual es imposible.
  outside: Una media tiene que estar entre la respuesta menor y la mayor.
  empty: Ese umbral deja sin filas un lado de la división.
mistakes:
  variances-summed:
    name: Sumó varianzas en vez de sumas de cuadrados
    feedback: Has usado la varianza de cada nodo. Una SCR es la suma de los residuos al cuadrado, sin dividir entre nada.
  rss-as-reduction:
    name: Se detuvo en la SCR tras la división
    feedback: Esa es la SCR tras la división. Réstala de la SCR anterior a la división.
  reduction-as-rss:
    name: Dio la reducción de la SCR
    feedback: Eso es cuánto baja la SCR. Se pide cuánta queda.
  weighted-rss:
    name: Ponderó la SCR de cada hoja por su tamaño
    feedback: Has ponderado las hojas por su tamaño, como con la entropía. Una SCR ya crece con el número de filas, así que basta sumar las dos.
  mse-as-rss:
    name: Dividió entre el número de filas (ECM)
    feedback: Has dividido entre el número de filas, lo que da un error cuadrático medio. Una SCR es un total.
  absolute-residuals:
    name: No elevó los residuos al cuadrado
    feedback: Has sumado los valores absolutos de los residuos. Eleva cada uno al cuadrado antes de sumar.
  parent-rss:
    name: Dio la SCR anterior a la división
    feedback: Esa es la SCR respecto de la media de todas las filas. Tras la división, cada hoja tiene su propia media.
  one-child:
    name: Contó una sola hoja
    feedback: Has contado solo una de las hojas. La SCR tras la división es la suma de las dos.
  highest-rss:
    name: Eligió la mayor SCR
    feedback: Esa división deja la mayor SCR. La mejor división deja la menor.
  equal-halves:
    name: Repartió las filas lo más igualadas posible
    feedback: Ese es el reparto más igualado, pero la mejor división no tiene por qué serlo. Compara la SCR total de cada candidata.
  other-leaf:
    name: Usó la otra hoja
    feedback: Has usado la otra hoja. Comprueba a qué lado del umbral queda la nueva observación.
  overall-mean:
    name: Usó todas las filas
    feedback: Has usado todas las filas. Usa solo las de la hoja de la nueva observación.
  median-as-mean:
    name: Usó la mediana
    feedback: Has tomado la mediana. Una hoja predice la media de sus respuestas.
  early-rounding:
    name: Redondeó demasiado pronto
    feedback: Has redondeado una media o la SCR de un nodo antes del final. Conserva más cifras y redondea solo la respuesta.
stories:
  repairs:
    setting: Una aseguradora anota varios coches dañados, con el coste de cada reparación en cientos de dólares.
    x1: Antigüedad
    x2: Kilometraje
    x3: Velocidad
    y: Coste
  deliveries:
    setting: Una empresa de mensajería anota varias entregas, con el tiempo que llevó cada una en minutos.
    x1: Distancia
    x2: Peso
    x3: Tráfico
    y: Tiempo
  harvest:
    setting: Una agricultora anota varias parcelas de ensayo, con la cosecha de cada una en kilogramos.
    x1: Abono
    x2: Sol
    x3: Lluvia
    y: Cosecha
  quiz:
    setting: Un profesor anota los puntos de varios estudiantes en una prueba.
    x1: Estudio
    x2: Lectura
    x3: Práctica
    y: Puntos
