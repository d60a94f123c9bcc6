lead: Considera las siguientes afirmaciones.
line: "**{{ numeral }}.** {{ text }}"
ask: ¿Qué afirmaciones son verdaderas?
options:
  none: Ninguna de las tres
  only: "Solo {{ numerals }}"
  all: "{{ numerals }}"
  unlisted: La respuesta correcta no está entre las anteriores
holds: La afirmación {{ numeral }} es verdadera
fails: La afirmación {{ numeral }} es falsa
verdict:
  title: Conclusión
  listed: "La respuesta es: **{{ answer }}**."
  unlisted: "La respuesta es: **{{ answer }}**. No está entre las cuatro primeras opciones, así que la correcta es la última."
mistakes:
  false-accepted:
    name: Dio por verdadera una afirmación falsa
    feedback: Esa opción incluye una afirmación falsa. Prueba cada una con un ejemplo pequeño.
  true-rejected:
    name: Dio por falsa una afirmación verdadera
    feedback: Esa opción deja fuera una afirmación verdadera. Revisa las que has descartado.
  listed-answer-missed:
    name: Juzgó mal al menos una afirmación
    feedback: Hay al menos una afirmación mal juzgada. Decide sobre cada una por separado y después lee las opciones.
pool:
  impurity:
    pure:
      right: La impureza de Gini y la entropía de un nodo valen 0 cuando todas sus observaciones son de una misma clase.
      wrong: La impureza de Gini y la entropía de un nodo son máximas cuando todas sus observaciones son de una misma clase.
      why: En un nodo puro, una proporción es 1 y las demás son 0, así que ambas medidas valen 0, su mínimo posible.
    gini-top:
      right: Con dos clases, la impureza de Gini $1 - \sum_k p_k^2$ es como mucho $0.5$.
      wrong: Con dos clases, la impureza de Gini $1 - \sum_k p_k^2$ vale 1 cuando las clases son igual de frecuentes.
      why: Con dos clases, la impureza es $2p(1 - p)$. Su máximo es $0.5$, en $p = 0.5$.
    sensitivity:
      right: La impureza de Gini es más sensible a la pureza de los nodos que la tasa de error de clasificación.
      wrong: La tasa de error de clasificación es más sensible a la pureza de los nodos que la impureza de Gini.
      why: Una división que da hijos más puros, pero deja la misma clase mayoritaria en ambos, reduce la impureza de Gini ponderada y no cambia la tasa de error.
    base:
      right: Cambiar la base del logaritmo de 2 a $e$ nunca cambia qué división tiene la mayor ganancia de información.
      wrong: Cambiar la base del logaritmo de 2 a $e$ puede cambiar qué división tiene la mayor ganancia de información.
      why: El cambio multiplica todas las ganancias por $\ln 2$, lo que no altera su orden.
    doubling:
      right: Duplicar todos los recuentos de un nodo no cambia su entropía.
      wrong: Duplicar todos los recuentos de un nodo que no es puro aumenta su entropía.
      why: La entropía solo depende de las proporciones de las clases, y duplicar todos los recuentos las deja igual.
    error-bound:
      right: La tasa de error de clasificación de un nodo nunca supera su impureza de Gini, $1 - \sum_k p_k^2$.
      wrong: La tasa de error de clasificación de un nodo puede superar su impureza de Gini, $1 - \sum_k p_k^2$.
      why: La suma $\sum_k p_k^2$ es una media ponderada de las proporciones, así que no supera la mayor de ellas. La tasa de error es 1 menos esa proporción mayor.
    gain-sign:
      right: La entropía media de los hijos, ponderada por tamaño, nunca supera la entropía de su padre.
      wrong: La entropía de un nodo hijo nunca supera la entropía de su padre.
      why: La ganancia de información nunca es negativa, así que la media ponderada no puede superar la entropía del padre. Un hijo concreto sí puede. Un padre con recuentos 9 y 1 puede tener un hijo con recuentos 1 y 1.
    entropy-top:
      right: Con $K$ clases, la entropía de un nodo es máxima cuando las clases son igual de frecuentes.
      wrong: La entropía de un nodo, en bits, es como mucho 1, haya las clases que haya.
      why: La entropía máxima es $\log_2 K$ bits, y se alcanza cuando las $K$ clases son igual de frecuentes. Con tres clases o más, supera 1.
  growing:
    greedy:
      right: La división binaria recursiva toma la mejor división en cada paso, sin mirar más allá.
      wrong: La división binaria recursiva siempre encuentra el árbol con la menor SCR de entrenamiento para su número de hojas.
      why: El método es voraz. La mejor división de ahora puede impedir un par de divisiones mejor, así que el árbol final no tiene por qué ser el mejor de su tamaño.
    reuse:
      right: Un predictor numérico puede usarse en más de una división a lo largo de un mismo camino desde la raíz.
      wrong: Una vez usado un predictor numérico en una división, no puede volver a usarse por debajo de ella.
      why: Cada nodo considera de nuevo todos los predictores, así que uno puede reaparecer con otro umbral.
    leaves:
      right: Un árbol binario con 7 divisiones tiene 8 hojas.
      wrong: Un árbol binario con 7 divisiones tiene 14 hojas.
      why: La raíz sola es una hoja, y cada división convierte una hoja en dos. Así, 7 divisiones dan 8 hojas.
    scaling:
      right: Sustituir un predictor positivo por su logaritmo no cambia las formas en que puede dividir las observaciones de entrenamiento.
      wrong: Hay que estandarizar los predictores antes de construir un árbol, o los de valores grandes dominarán las divisiones.
      why: Una división solo depende del orden de los valores del predictor. Tomar logaritmos o estandarizar conserva ese orden.
    same-class:
      right: Una división elegida por la impureza de Gini puede dar dos hojas que predicen la misma clase.
      wrong: Una división elegida por la impureza de Gini siempre da dos hojas que predicen clases distintas.
      why: Una división puede mejorar la pureza sin cambiar la clase mayoritaria. Los recuentos 8 y 2 pueden dividirse en 5 y 0 por un lado, y 3 y 2 por otro.
    boxes:
      right: Un árbol que examina un solo predictor numérico cada vez crea regiones con fronteras paralelas a los ejes.
      wrong: Un árbol que examina un solo predictor numérico cada vez puede crear una frontera diagonal con una sola división.
      why: Cada condición compara un predictor con un umbral, lo que da un corte perpendicular al eje de ese predictor. Una diagonal solo se puede aproximar, con escalones.
  regression:
    mean:
      right: Un árbol de regresión construido con la SCR predice la media de las respuestas de entrenamiento de una hoja.
      wrong: Un árbol de regresión construido con la SCR predice la mediana de las respuestas de entrenamiento de una hoja.
      why: La media es la constante que minimiza la suma de los cuadrados de los residuos de una hoja.
    training-rss:
      right: Dividir una hoja de un árbol de regresión nunca aumenta la SCR de entrenamiento.
      wrong: Dividir una hoja de un árbol de regresión nunca aumenta la SCR de prueba.
      why: Cada hijo podría conservar la media de su padre, y su propia media se ajusta al menos igual de bien a los datos de entrenamiento. Con datos de prueba, una división que se ajusta al ruido puede empeorar el resultado.
    range:
      right: Un árbol de regresión nunca predice un valor superior a la mayor respuesta de entrenamiento.
      wrong: Un árbol de regresión prolonga una tendencia creciente más allá del rango de los datos de entrenamiento.
      why: Toda predicción es una media de respuestas de entrenamiento. Fuera de los datos, la predicción sigue siendo la de la hoja más exterior.
    steps:
      right: Un árbol de regresión con 5 hojas hace como mucho 5 predicciones distintas.
      wrong: La predicción de un árbol de regresión cambia de forma suave al cambiar un predictor.
      why: La predicción es constante en la región de cada hoja, y salta en las fronteras.
    criterion:
      right: Una división de regresión se elige para minimizar la suma de las SCR de los dos hijos.
      wrong: Una división de regresión se elige para minimizar la suma de las varianzas de los dos hijos.
      why: El criterio es la SCR total. Sumar varianzas daría el mismo peso a un hijo con dos observaciones que a uno con doscientas.
    linear:
      right: Cuando la relación verdadera es lineal, la regresión lineal suele predecir mejor que un árbol de regresión.
      wrong: Un árbol de regresión predice mejor que la regresión lineal, sea cual sea la relación verdadera.
      why: Un árbol solo puede aproximar una recta con escalones. Lleva ventaja cuando la relación dista mucho de ser lineal.
  pruning:
    zero:
      right: En la poda por coste-complejidad con $\alpha = 0$, ningún subárbol tiene menor puntuación que el árbol sin podar.
      wrong: En la poda por coste-complejidad, $\alpha = 0$ siempre reduce el árbol a su raíz.
      why: Con $\alpha = 0$ las hojas no cuestan nada, así que la puntuación es solo el coste de entrenamiento. Podar nunca lo reduce.
    direction:
      right: Al aumentar el parámetro de coste-complejidad $\alpha$, el número de hojas del mejor subárbol disminuye o se mantiene.
      wrong: Al aumentar el parámetro de coste-complejidad $\alpha$, el número de hojas del mejor subárbol aumenta.
      why: Cada hoja suma $\alpha$ a la puntuación, así que un $\alpha$ mayor favorece tener menos hojas.
    nested:
      right: Los subárboles que produce la poda del eslabón más débil están anidados, cada uno dentro del anterior.
      wrong: En la poda del eslabón más débil, una rama eliminada con un valor de $\alpha$ puede reaparecer con un valor mayor.
      why: Cada subárbol se obtiene podando nodos del anterior, así que nada de lo eliminado reaparece.
    choosing:
      right: El parámetro de coste-complejidad $\alpha$ se puede elegir por validación cruzada.
      wrong: El parámetro de coste-complejidad $\alpha$ debe elegirse de modo que minimice el error de entrenamiento.
      why: El error de entrenamiento siempre es mínimo en $\alpha = 0$. Para elegir $\alpha$ hace falta estimar el error de prueba, como hace la validación cruzada.
    variance:
      right: Podar un árbol tiende a reducir su varianza y a aumentar su sesgo.
      wrong: Podar un árbol tiende a reducir su sesgo y a aumentar su varianza.
      why: Un árbol más pequeño es menos flexible. Sigue menos el ruido de la muestra, y también menos de cerca el patrón verdadero.
    skipping:
      right: Un paso de la poda del eslabón más débil puede reducir el número de hojas en más de una.
      wrong: Cada paso de la poda del eslabón más débil reduce el número de hojas exactamente en una.
      why: El eslabón más débil puede ser cualquier nodo interno, y toda su rama se poda de una vez.
  ensembles:
    bagging:
      right: El *bagging* mejora a un solo árbol sobre todo porque reduce la varianza.
      wrong: El *bagging* mejora a un solo árbol sobre todo porque reduce el sesgo.
      why: La media de muchos árboles, cada uno construido con una muestra *bootstrap*, tiene casi el mismo sesgo que uno de ellos y menos varianza.
    forest:
      right: Un bosque aleatorio elige al azar un nuevo subconjunto de predictores en cada división.
      wrong: Un bosque aleatorio elige al azar un solo subconjunto de predictores y lo usa en todas las divisiones de todos los árboles.
      why: El subconjunto se elige de nuevo en cada división, lo que reduce la correlación entre los árboles.
    all-predictors:
      right: Un bosque aleatorio que considera todos los predictores en cada división equivale al *bagging*.
      wrong: Un bosque aleatorio que considera todos los predictores en cada división equivale al *boosting*.
      why: Sin el subconjunto aleatorio, quedan árboles construidos por separado con muestras *bootstrap*, que es el *bagging*.
    out-of-bag:
      right: Al aplicar *bagging* a muchos datos, cerca de un tercio de las observaciones queda fuera de la muestra de cada árbol.
      wrong: Al aplicar *bagging* a muchos datos, cerca de dos tercios de las observaciones quedan fuera de la muestra de cada árbol.
      why: Una observación no sale en ninguna de las $n$ extracciones con probabilidad $(1 - 1/n)^n$, cercana a $1/e \approx 0.37$.
    sequence:
      right: En el *boosting*, cada árbol se ajusta usando los resultados de los anteriores.
      wrong: En el *boosting*, los árboles se ajustan de forma independiente.
      why: El *boosting* es secuencial. Cada árbol nuevo se ajusta a lo que el modelo aún no ha explicado.
    many-trees:
      right: El *boosting* puede sobreajustar si usa demasiados árboles.
      wrong: El *boosting* no puede sobreajustar, por muchos árboles que use.
      why: Cada árbol añadido se ajusta a los residuos de entrenamiento que quedan, que al final son ruido. Por eso el número de árboles se elige por validación cruzada.
