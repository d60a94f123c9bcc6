unweighted-mean:
  name: Hijos promediados con pesos iguales
  feedback: >-
    Se han promediado los hijos con pesos iguales. Al combinarlos, pondera cada hijo por su
    proporción de los casos.
unweighted-sum:
  name: Hijos sumados sin ponderar
  feedback: >-
    Se han sumado los valores de los hijos tal cual. Multiplica cada uno por su proporción de los
    casos antes de sumar.
swapped-weights:
  name: Cada hijo con el peso del otro
  feedback: >-
    Cada hijo ha recibido el peso del otro. En la media ponderada, el peso de un hijo es su propio
    tamaño dividido entre el del padre.
remainder-as-gain:
  name: Media ponderada dada como ganancia
  feedback: "Eso es lo que queda tras la división. El paso siguiente es restarlo del valor del padre."
gain-as-remainder:
  name: Ganancia dada como media ponderada
  feedback: >-
    Eso es la ganancia. La pregunta acaba un paso antes, en el valor conjunto de los hijos, sin
    restar nada.
parent-as-gain:
  name: Valor del padre dado como ganancia
  feedback: Ese es el valor del padre, del primer paso. La ganancia es cuánto lo reduce la división.
natural-log:
  name: Uso de logaritmos naturales
  feedback: >-
    Se han usado logaritmos naturales, y la pregunta pide otra base. Para cambiar de base, divide
    ln p entre el ln de esa base.
log10:
  name: Uso de logaritmos en base 10
  feedback: >-
    Se han usado logaritmos en base 10, que son los de la tecla log de la calculadora. Usa en todos
    los logaritmos la base que pide la pregunta.
log2:
  name: Uso de logaritmos en base 2
  feedback: Se han usado logaritmos en base 2. Usa en todos los logaritmos la base que pide la pregunta.
error-rate:
  name: Tasa de error usada como impureza
  feedback: >-
    Se ha medido cada nodo por su tasa de error, 1 menos su mayor proporción. Usa la medida que
    indica la pregunta.
gini:
  name: Índice de Gini usado como impureza
  feedback: >-
    Se ha medido cada nodo por su impureza de Gini, 1 menos la suma de los cuadrados de las
    proporciones. Usa la medida que indica la pregunta.
entropy:
  name: Entropía usada como impureza
  feedback: Se ha medido cada nodo por su entropía. Usa la medida que indica la pregunta.
parent-denominator:
  name: Recuentos del hijo divididos entre el total del padre
  feedback: >-
    Dentro de un hijo, se han dividido los recuentos entre el total del padre. Las proporciones de
    un hijo usan su propio total, de modo que suman 1.
parent-proportions:
  name: Proporciones del padre usadas en los hijos
  feedback: Se han usado en los hijos las proporciones del padre. Calcula cada hijo con sus propios recuentos.
pure-as-one:
  name: Valor 1 para un nodo puro
  feedback: >-
    Se ha dado el valor 1 a un nodo puro. Piensa de nuevo cuánta incertidumbre queda en un nodo con
    una sola clase. Una clase sin casos no aporta nada.
pure-count:
  name: Recuento de hijos puros
  feedback: >-
    Ese es el número de hijos puros. La ganancia compara el padre con la media ponderada de todos
    los hijos, sean puros o no.
  pick-feedback: >-
    Se contaron los hijos puros. Compara las ganancias, que usan la media ponderada de todos los
    hijos, puros o no.
sign:
  name: Signo perdido o resta invertida
  feedback: >-
    El signo es incorrecto. Conserva cada signo menos de la fórmula y, en una ganancia, resta al
    padre el valor de los hijos.
early-rounding:
  name: Redondeo antes del último paso
  feedback: >-
    Se ha redondeado por el camino, y eso ha cambiado las últimas cifras. Conserva dos o tres cifras
    de más en cada paso y redondea solo al final.
truncation:
  name: Cifras truncadas en vez de redondeadas
  feedback: En el último paso se han cortado las cifras sobrantes. Redondea, hacia arriba si la cifra siguiente es 5 o más.
one-term:
  name: Solo el término de la primera clase
  feedback: Eso es solo el término de la primera clase. La entropía suma un término por cada clase.
unweighted-surprise:
  name: Sorpresas promediadas con pesos iguales
  feedback: Se han promediado las sorpresas con pesos iguales. Pondera cada una por la proporción de su clase.
summed-surprise:
  name: Sorpresas sumadas sin ponderar
  feedback: Se han sumado los logaritmos tal cual. Multiplica antes cada uno por la proporción de su clase.
probability-as-surprise:
  name: Probabilidad dada como sorpresa
  feedback: Eso es la probabilidad. La sorpresa es su logaritmo cambiado de signo.
weighted-surprise:
  name: Sorpresa multiplicada por su probabilidad
  feedback: >-
    Se ha multiplicado el logaritmo por la probabilidad. Eso da un término de la entropía; la
    sorpresa no lleva ese peso.
entropy-as-surprise:
  name: Entropía dada como sorpresa
  feedback: Eso es la entropía del nodo, la media de todas las clases. La pregunta es sobre una sola clase.
other-classes:
  name: Sorpresa de los demás casos
  feedback: Se ha usado la probabilidad de no pertenecer a la clase. Usa el recuento de la propia clase.
odds:
  name: Recuento dividido entre los demás recuentos
  feedback: Se ha dividido el recuento de la clase solo entre los demás casos. En una probabilidad se divide entre todos.
sum-of-squares:
  name: Suma de cuadrados dada como Gini
  feedback: Se ha usado tal cual la suma de los cuadrados de las proporciones. La impureza de Gini es 1 menos esa suma.
gini-halved:
  name: Mitad de la impureza de Gini
  feedback: >-
    Falta un factor. La impureza de Gini suma p(1 − p) por cada clase, así que con dos clases es
    2p(1 − p).
accuracy:
  name: Tasa de aciertos dada como error
  feedback: Se ha usado la proporción de la clase mayoritaria, que es la tasa de aciertos. El error es el resto.
gain-as-ratio:
  name: Ganancia simple dada como razón
  feedback: >-
    Eso es la ganancia simple. Falta un paso: dividirla entre la información de la división, la
    entropía de los tamaños de las ramas.
  pick-feedback: >-
    Se compararon las ganancias sin más. Antes de comparar, divide cada una entre la entropía de los
    tamaños de sus ramas.
class-entropy-divisor:
  name: Ganancia dividida entre la entropía de las clases
  feedback: Se ha dividido la ganancia entre la entropía de las clases. Divide entre la entropía de los tamaños de las ramas.
entropy-as-deviance:
  name: Entropía dada como devianza
  feedback: >-
    Eso usa la entropía. La devianza de un nodo pondera cada logaritmo por el recuento de la clase,
    no por su proporción, y duplica la suma.
deviance-halved:
  name: Devianza sin el factor 2
  feedback: Se ha omitido el factor 2 que precede a la devianza.
weighted-deviance:
  name: Devianzas de los hijos promediadas
  feedback: Se han promediado las devianzas de los hijos. Cada una ya crece con el tamaño de su nodo, así que súmalas.
lowest-gain:
  name: Menor ganancia tomada como la mejor
  feedback: >-
    Eso toma la menor ganancia como la mejor. Una división es buena cuando elimina mucha impureza,
    así que gana la mayor.
pick:
  one: No es correcto. Un error conocido lleva a esta elección. {{ slip }}
  several: >-
    No es correcto. Más de un error lleva a esta elección, así que busca en tus cálculos
    {{ names }}.
