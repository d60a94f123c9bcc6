average-surprise:
  choice:
    meaning:
      ask: ¿Qué mide la entropía de un nodo?
      right: La sorpresa esperada de la clase de un caso.
      wrong:
        entropy-is-error: La proporción de casos que falla el voto por mayoría.
        rarest-surprise: La sorpresa de encontrar un caso de la clase más rara.
        equal-weight-surprise: La media simple de las sorpresas, una por clase.
        size-matters: El número de casos que quedan por clasificar.
      because: >-
        Una clase con proporción $p$ tiene sorpresa $-\log p$. La entropía la promedia sobre los
        casos, así que cada clase cuenta en proporción a su frecuencia.
    rare-class:
      ask: Una de las clases de un nodo es muy rara. ¿Cómo interviene en la entropía?
      right: Con una sorpresa grande, que recibe un peso pequeño.
      wrong:
        rare-is-unsurprising: Con poca sorpresa, porque casi nunca aparece.
        equal-weight-surprise: Con el mismo peso que las demás clases.
        rarest-surprise: Con una sorpresa que fija toda la entropía.
        entropy-is-error: Solo como un caso más mal clasificado.
      because: >-
        La sorpresa $-\log p$ es grande cuando $p$ es pequeña, pero se pondera por $p$, así que una
        clase muy rara aporta poco.
  why:
    average:
      ask: ¿Por qué se describe la entropía como una sorpresa media?
      because: >-
        Una clase con proporción $p$ tiene sorpresa $-\log p$, y un caso al azar es de esa clase con
        probabilidad $p$. Por tanto, $-\sum p \log p$ es la sorpresa esperada de la clase de un caso.
    rare-class:
      ask: Una clase muy rara es muy sorprendente. ¿Por qué aporta tan poco a la entropía?
      because: >-
        Su sorpresa se pondera por su proporción. Al disminuir $p$, $-\log p$ crece mucho más
        despacio de lo que baja $p$, así que el término $-p \log p$ tiende a 0.
extremes:
  choice:
    largest:
      ask: Un nodo tiene cuatro clases. ¿Cuándo es máxima su entropía, y cuánto vale entonces?
      right: Cuando las clases son igual de frecuentes, y vale 2 bits.
      wrong:
        capped-at-one: Cuando las clases son igual de frecuentes, y vale 1 bit.
        maximum-is-k: Cuando las clases son igual de frecuentes, y vale 4 bits.
        entropy-is-purity: Cuando una clase tiene todos los casos, y vale 2 bits.
        entropy-is-error: Cuando las clases son igual de frecuentes, y vale $0.75$ bits.
      because: La entropía alcanza su máximo, $\log K$, cuando las $K$ clases son igual de frecuentes, y $\log_2 4 = 2$.
    pure:
      ask: Hay dos clases, y todos los casos de un nodo son de la misma. ¿Cuál es la entropía del nodo?
      right: Cero, porque la clase es segura.
      wrong:
        entropy-is-purity: Uno, porque el nodo es totalmente puro.
        log-zero: No está definida, porque exige el logaritmo de 0.
        size-matters: Depende de cuántos casos haya.
        classes-alone: Uno, porque hay dos clases.
      because: La clase presente aporta $-1 \log 1 = 0$, y una clase vacía aporta 0.
  why:
    pure:
      ask: ¿Por qué es 0 la entropía de un nodo puro?
      because: >-
        La clase de un caso al azar es segura, así que conocerla no sorprende. Su término es
        $-1 \log 1 = 0$, y las clases vacías aportan 0.
    above-one:
      ask: ¿Por qué un nodo con tres clases puede tener una entropía mayor que 1 bit?
      because: >-
        El máximo con $K$ clases es $\log_2 K$, cuando son igual de frecuentes. Eso es 1 bit con dos
        clases, y unos $1.585$ bits con tres.
proportions:
  choice:
    doubling:
      ask: Se duplican todos los recuentos de un nodo mezclado. ¿Qué le pasa a su entropía?
      right: Sigue igual, como las proporciones.
      wrong:
        size-matters: Pasa a ser el doble.
        counts-in-log: Sube exactamente 1 bit.
        more-data-less-entropy: Baja, porque hay más datos.
        difference-matters: Baja, porque crece la ventaja de la mayoría.
      because: La entropía se calcula con proporciones, y duplicar todos los recuentos no las cambia.
    same-entropy:
      ask: Un nodo tiene recuentos (2, 6). ¿Cuál de estos tiene la misma entropía?
      right: (9, 3)
      wrong:
        size-matters: (4, 4)
        difference-matters: (6, 10)
        one-count: (2, 9)
        counts-in-log: (3, 4)
      because: >-
        Ambos nodos tienen proporciones de un cuarto y tres cuartos. No importan ni el total ni el
        orden de las clases.
  why:
    scaling:
      ask: ¿Por qué tienen la misma entropía los nodos con recuentos (1, 3) y (30, 10)?
      because: >-
        La entropía solo depende de las proporciones, y no de a qué clase corresponde cada una.
        Ambos nodos tienen proporciones de un cuarto y tres cuartos.
weights:
  choice:
    reason:
      ask: ¿Por qué se pondera la entropía de cada hijo por su proporción de los casos?
      right: Un hijo con más casos recibe más a menudo un caso al azar.
      wrong:
        size-matters: Un hijo con más casos siempre tiene más entropía.
        more-data-less-entropy: Un hijo con más casos siempre tiene menos entropía.
        weights-are-cosmetic: Es un convenio, y la media simple daría el mismo orden.
        capped-at-one: Así el resultado nunca puede ser mayor que 1 bit.
      because: >-
        La media ponderada es la entropía esperada para un caso al azar tras la división, y ese caso
        llega al hijo $j$ con probabilidad $n_j / n$.
    tiny-child:
      ask: >-
        Una división envía 2 casos a un hijo puro y 98 a un hijo con 1 bit de entropía. ¿Cuál es la
        media ponderada de la entropía de los hijos?
      right: $0.98$ bits
      wrong:
        unweighted-mean: $0.50$ bits
        swapped-weights: $0.02$ bits
        unweighted-sum: $1.00$ bits
        pure-child-decides: $0.00$ bits
      because: Es $\frac{2}{100} \times 0 + \frac{98}{100} \times 1 = 0.98$. Un hijo puro diminuto ayuda a pocos casos.
  why:
    reason:
      ask: ¿Por qué se ponderan por tamaño las entropías de los hijos, en vez de promediarlas sin más?
      because: >-
        Un caso al azar cae en el hijo $j$ con probabilidad $n_j / n$, así que estos pesos dan su
        entropía esperada tras la división. Con la media simple, un hijo puro diminuto contaría
        tanto como uno grande y mezclado.
mutual-information:
  choice:
    zero:
      ask: Se divide un nodo mezclado. ¿Cuándo es exactamente 0 la ganancia de información?
      right: Cuando cada hijo tiene las proporciones del padre.
      wrong:
        sizes-decide-gain: Siempre que todos los hijos tengan el mismo tamaño.
        gain-is-remainder: Cuando todos y cada uno de los hijos son puros.
        gain-counts-pure: Siempre que ninguno de los hijos sea puro.
        entropy-is-error: Siempre que los hijos compartan la clase mayoritaria.
      because: >-
        La ganancia es la información mutua entre la clase y la rama. Es 0 si y solo si la rama no
        dice nada de la clase.
    range:
      ask: Un nodo tiene una entropía de $0.8$ bits. ¿Cuáles son los límites más estrechos para la ganancia de cualquier división suya?
      right: De $0$ a $0.8$ bits.
      wrong:
        negative-gain: De $-0.2$ a $0.8$ bits.
        gain-beyond-parent: De $0$ a $1$ bit.
        gain-is-headroom: De $0$ a $0.2$ bits.
        gain-counts-pure: De $0$ al número de hijos.
      because: En promedio, conocer la rama no puede añadir incertidumbre, ni quitar más de la que había.
  why:
    never-negative:
      ask: Un hijo puede tener más entropía que su padre. ¿Por qué, aun así, la ganancia de información nunca es negativa?
      because: >-
        La ganancia usa la media ponderada de todos los hijos. Es la información mutua entre la
        clase y la rama y, en promedio, conocer la rama no puede hacer más incierta la clase.
    zero:
      ask: ¿Por qué es 0 la ganancia cuando todos los hijos tienen las mismas proporciones que el padre?
      because: >-
        Entonces cada hijo tiene la entropía del padre, y su media ponderada también. La rama es
        independiente de la clase, así que no nos dice nada.
base:
  choice:
    ranking:
      ask: Se vuelven a calcular las ganancias con logaritmos naturales en vez de en base 2. ¿Qué cambia?
      right: Todas se multiplican por una constante, y el orden se mantiene.
      wrong:
        base-changes-ranking: Cada una se reduce en un factor propio, y el orden puede cambiar.
        base-cancels: Nada, porque la base se cancela al hacer la resta.
        base-shifts: Cada una pierde la misma cantidad, y el orden se mantiene.
        only-base-two: Pierden su sentido, porque la entropía exige la base 2.
      because: >-
        Como $\ln p = \ln 2 \times \log_2 p$, todas las entropías y ganancias se multiplican por
        $\ln 2$. Solo cambia la unidad, de bits a nats.
  why:
    ranking:
      ask: ¿Por qué la base del logaritmo nunca cambia cuál es la mejor división?
      because: >-
        Cambiar de base multiplica todos los logaritmos, y por tanto todas las ganancias, por la
        misma constante positiva. Eso cambia la unidad y conserva el orden.
not-error-rate:
  choice:
    same-majority:
      ask: >-
        Un nodo con recuentos (8, 2) se divide en (5, 0) y (3, 2). ¿Qué les pasa a la tasa de error
        del voto por mayoría y a la entropía ponderada?
      right: El error no cambia, pero la entropía baja.
      wrong:
        entropy-is-error: El error se mantiene, y la entropía también.
        gain-means-fewer-errors: El error baja, y la entropía también.
        negative-gain: El error se mantiene, y la entropía sube un tercio.
        pure-child-decides: El error se mantiene, y la entropía baja hasta 0.
      because: >-
        Los dos hijos siguen votando por la primera clase, así que se siguen fallando 2 casos de 10.
        La entropía baja de $0.722$ a $0.485$ bits, porque ahora la mitad de los casos son seguros.
    pure-children:
      ask: >-
        Se comparan dos divisiones de un nodo. La División P tiene un hijo puro, y la División Q
        ninguno. ¿Qué se deduce sobre sus ganancias?
      right: Puede ser mayor la de P o la de Q.
      wrong:
        pure-child-decides: La de P tiene que ser la mayor de las dos.
        gain-counts-pure: La de P vale 1, y la de Q vale 0.
        entropy-is-purity: La de Q tiene que ser la mayor de las dos.
        parent-decides: Son iguales, porque el padre es el mismo.
      because: >-
        El hijo puro puede tener muy pocos casos, mientras que la otra división puede dejar casi
        puros todos sus hijos. Solo las entropías ponderadas lo deciden.
  why:
    error-rate:
      ask: ¿Por qué una división puede tener ganancia positiva aunque no reduzca la tasa de error?
      because: >-
        La tasa de error solo baja si algún hijo tiene otra clase mayoritaria. La entropía responde
        a cualquier cambio en las proporciones, así que hay ganancia aunque los hijos solo difieran
        en lo segura que es esa clase.
    pure-children:
      ask: ¿Por qué la división con más hijos puros no siempre es la mejor?
      because: >-
        Cada hijo cuenta en proporción a su tamaño. Los hijos puros con pocos casos eliminan poca
        entropía, y una división con hijos grandes y casi puros puede eliminar más.
overfitting:
  choice:
    id-column:
      ask: Dividir por el número de cliente deja cada caso de entrenamiento en un hijo propio. ¿Qué es cierto de esta división?
      right: Ninguna división gana más, pero predice mal los casos nuevos.
      wrong:
        gain-promises-accuracy: Tiene la mayor ganancia posible, así que es la que mejor predice.
        gain-is-remainder: Su ganancia es 0, porque todos los hijos tienen entropía 0.
        gain-counts-pure: Su ganancia es el número de casos, porque cada hijo es puro.
        gain-sees-relevance: Su ganancia es 0, porque el número no es causa de la clase.
      because: >-
        Todos los hijos son puros, así que la ganancia es toda la entropía del padre. Pero un
        cliente nuevo tiene un número nuevo, del que la división no dice nada.
  why:
    training:
      ask: ¿Por qué una ganancia alta en los datos de entrenamiento no garantiza mejores predicciones?
      because: >-
        La ganancia se mide con los mismos casos con los que se eligió la división. Con pocos casos
        o muchas ramas, los hijos pueden ser puros por azar, y ese patrón no se repetirá en datos
        nuevos.
mistakes:
  entropy-is-error:
    name: Confunde la entropía con la tasa de error
    feedback: Eso describe la tasa de error, que solo mira la clase mayoritaria. La entropía responde a todas las proporciones.
  rarest-surprise:
    name: Deja que decida la clase más rara
    feedback: Ninguna clase determina por sí sola la entropía. Cada clase aporta un término.
  equal-weight-surprise:
    name: Da el mismo peso a todas las clases
    feedback: No todas las clases cuentan igual. Piensa con qué frecuencia aparece cada sorpresa.
  rare-is-unsurprising:
    name: Confunde la sorpresa con la probabilidad
    feedback: La sorpresa varía en sentido contrario a la probabilidad.
  size-matters:
    name: Cree que la entropía depende del tamaño del nodo
    feedback: El número de casos no interviene en la entropía. Fíjate en qué entra en la fórmula.
  capped-at-one:
    name: Cree que la entropía es como mucho 1
    feedback: Un bit es el límite solo con dos clases. El límite crece con el número de clases.
  maximum-is-k:
    name: Toma el número de clases como máximo
    feedback: El límite crece con el número de clases, pero más despacio.
  entropy-is-purity:
    name: Interpreta la entropía como pureza
    feedback: Es al revés. La entropía mide lo mezclado que está un nodo, no lo puro que es.
  log-zero:
    name: Se detiene ante log 0
    feedback: El término p log p tiene límite cuando p tiende a 0, así que una clase vacía no da problemas.
  classes-alone:
    name: Cuenta las clases e ignora la mezcla
    feedback: El número de clases solo fija el límite superior. El valor lo fijan las proporciones.
  counts-in-log:
    name: Pone recuentos en el logaritmo
    feedback: Se toma el logaritmo de cada proporción, no de cada recuento.
  more-data-less-entropy:
    name: Cree que más casos reducen la entropía
    feedback: Con más casos una estimación es más fiable, pero el nodo no está menos mezclado.
  difference-matters:
    name: Compara diferencias de recuentos
    feedback: La diferencia entre los recuentos no determina la entropía. Compara las proporciones.
  one-count:
    name: Se fija en un solo recuento
    feedback: Un mismo recuento puede ser una proporción muy distinta. Compara las proporciones.
  weights-are-cosmetic:
    name: Cree que los pesos no influyen
    feedback: Los pesos pueden cambiar qué división gana. Prueba con un hijo puro diminuto junto a uno grande y mezclado.
  pure-child-decides:
    name: Deja que decida un hijo puro
    feedback: Un hijo puro solo ayuda a los casos que contiene. Los demás hijos siguen contando, según su tamaño.
  sizes-decide-gain:
    name: Cree que los tamaños de las ramas deciden la ganancia
    feedback: Los tamaños son solo los pesos. La ganancia depende de la mezcla de clases de cada hijo.
  gain-is-remainder:
    name: Confunde la entropía restante con la ganancia
    feedback: Esa es la entropía que queda tras la división. La ganancia es la que se ha eliminado.
  gain-counts-pure:
    name: Cuenta los hijos puros
    feedback: La ganancia es una diferencia de entropías, no un recuento de hijos puros.
  negative-gain:
    name: Cree que una división puede añadir entropía
    feedback: Un hijo puede estar más mezclado que su padre, pero la media ponderada de todos no.
  gain-beyond-parent:
    name: Ignora que la entropía del padre es un límite
    feedback: Piensa cuánta incertidumbre hay para que la elimine una división.
  gain-is-headroom:
    name: Cree que la ganancia aumenta la entropía
    feedback: Una ganancia es entropía eliminada, no añadida.
  base-changes-ranking:
    name: Cree que la base puede cambiar el orden
    feedback: Fíjate en cómo cambia de base un logaritmo. ¿Depende el factor de la proporción?
  base-cancels:
    name: Cree que la base se cancela
    feedback: Un factor común se cancela en un cociente, pero no en una diferencia.
  base-shifts:
    name: Cree que otra base suma una constante
    feedback: Un cambio de base es como un cambio de unidad. Una ganancia de 0 sigue siendo 0.
  only-base-two:
    name: Cree que solo vale la base 2
    feedback: Sirve cualquier base mayor que 1. La base 2 simplemente da la respuesta en bits.
  gain-means-fewer-errors:
    name: Cree que toda ganancia reduce la tasa de error
    feedback: Comprueba por qué clase vota cada hijo y cuenta los casos mal clasificados.
  parent-decides:
    name: Cree que el padre determina la ganancia
    feedback: El padre solo fija el límite superior. Los hijos deciden qué parte se gana.
  gain-promises-accuracy:
    name: Cree que la ganancia de entrenamiento garantiza aciertos
    feedback: La ganancia se mide con casos ya vistos. Pregúntate qué hace la división con uno nuevo.
  gain-sees-relevance:
    name: Cree que la ganancia detecta la relevancia
    feedback: La ganancia solo ve los recuentos de los hijos, no lo que significa el atributo.
