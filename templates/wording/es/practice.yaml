title: "{{ title }}: práctica"
loading: Esta página necesita JavaScript y un navegador de 2023 o posterior. Si la ves en una vista previa, guarda el archivo y ábrelo en el navegador.
views: Vistas
drill: Practicar
summary: Progreso
exam: Simulacro
topic: Ejercicio
your_answer: Tu respuesta
pick: Elige primero una opción.
hint: Ver un paso
give_up: Ver la respuesta
solution: Solución paso a paso
whole_solution: Ver la solución
another: Otro parecido
next: Siguiente problema
judge: ¿Decía esto tu respuesta?
judge_yes: Sí
judge_no: No del todo
right_first_time: Aciertos a la primera
standing: Estado
mastery_rule: Dominas un ejercicio cuando aciertas varios de sus problemas seguidos, a la primera y sin ver ningún paso.
slips: Tus errores
no_slips: Ninguno por ahora.
reset: Borrar mi progreso
reset_question: ¿Quieres borrar todo lo que has hecho aquí?
reset_yes: Sí, borrar
reset_no: Conservar
exam_rules: No verás la corrección hasta que entregues o se acabe el tiempo. Si sigues bien a partir de un error anterior, también puntúa.
exam_count: Problemas
exam_minutes: Minutos
exam_start: Empezar
hand_in: Entregar
hand_in_yes: Entregar de todos modos
hand_in_no: Seguir
exam_again: Otro simulacro
calculator:
  title: Calculadora
  expression: Expresión
  clear: Limpiar
  back: Borrar
  use: Usar como respuesta

live:
  check: Comprobar
  compare: Comparar con la respuesta modelo
  answer: Respuesta
  model_answer: Respuesta modelo
  verdict:
    correct: Correcto
    imprecise: Casi
    mistake: "Un error: {{ names }}"
    wrong: Incorrecto
    unreadable: Sin corregir
    pending: Valóralo tú
    blank: Sin responder
  aim: "Cuidado con tu último error: {{ name }}"
  streak: "Racha: {{ n }} de {{ goal }}"
  mastered: Dominado
  not_started: Sin empezar
  mastery: "Ejercicios dominados: {{ n }} de {{ total }}."
  tally: "{{ n }} de {{ total }}"
  slip_once: una vez
  slip_recurs: "{{ n }} veces"
  kept: Tu progreso se guarda en este navegador y no se envía a ningún sitio.
  not_kept: Este navegador no deja que la página guarde tu progreso, así que durará hasta que la cierres o la recargues.
  problem: Problema {{ n }}
  unanswered: "Aún sin responder: {{ n }} de {{ total }}."
  scrolls: Desliza hacia los lados para verlo todo.
  time_left: "Quedan {{ time }}"
  last_minute: Queda menos de un minuto.
  time_up: Se acabó el tiempo.
  score: Has obtenido {{ n }} de {{ total }}.
  to_judge: Valora abajo tus respuestas escritas para completar la nota.
  no_result: Eso no se puede calcular.
  previous: Problema anterior
  last_step: Ver el último paso
  position: Problema {{ n }} de {{ total }}
  problem_list: Problemas
  status:
    blank: sin responder
    partial: respondido en parte
    answered: respondido
    correct: correcto
    wrong: con errores
    pending: valóralo tú
  calculator:
    use_for: Usar en el problema {{ name }}
    no_target: Toca antes una casilla
    unclosed: Falta un paréntesis de cierre «)».
    unopened: Falta un paréntesis de apertura «(».
    unknown_name: No se reconoce «{{ name }}». Usa log2, ln, log10, sqrt o e.
    missing_operand: Falta un número después de un signo o de un paréntesis.
    zero_divisor: No se puede dividir entre 0.
    log_domain: Un logaritmo necesita un número mayor que 0.

reminders:
  gain-steps:
    entropy: Usa solo los recuentos de este nodo. Divide cada uno entre el total del nodo y lleva esas proporciones a la fórmula.
    sizes: Olvida las clases. Toma la fracción de los casos que va a cada rama y calcula la entropía de esas fracciones.
    weighted: Multiplica el valor de cada hijo por su fracción de los casos y suma los resultados.
    gain: Bastan tus respuestas anteriores. Parte de cuánto queda la media ponderada de los hijos por debajo del valor del padre.
  find-error:
    error: Resuelve tú el problema y busca la primera línea en la que el desarrollo mostrado difiere del tuyo.
  root:
    gain: Cuenta las clases en cada rama de este atributo. Compara la media de las ramas, ponderada por tamaño, con el valor de toda la tabla.
    root: Calcula la misma puntuación para cada atributo y elige el que tenga la más alta.
  threshold:
    gain: Cuenta las clases a cada lado del mejor umbral. Compara la media de los dos lados, ponderada por tamaño, con el valor de toda la tabla.
  grow-tree:
    node: Quédate con las filas que llegan a este nodo y cuenta sus clases. Decide si el nodo debe ser una hoja; si no, puntúa cada división solo con esas filas.
  trace:
    leaf: Empieza en la raíz. En cada nodo, lee el valor de la fila y sigue la rama que cumple.
    class: Sigue la fila hasta su hoja y lee lo que predice esa hoja.
  regression-split:
    rss: En cada hoja, calcula la respuesta media y suma los cuadrados de las distancias a ella. Después suma los totales de las hojas.
    prediction: Busca la hoja en la que cae la observación. Una hoja predice la respuesta media de sus filas de entrenamiento.
  partition:
    partition: Empieza por la condición de la raíz, cuya línea cruza todo el cuadrado. Cada condición posterior corta solo la parte a la que lleva su rama.
    tree: Busca una línea que cruce todo el cuadrado, porque la condición de la raíz tiene que trazar una. Después haz lo mismo a cada lado.
    leaf: Elige un punto de la región sombreada y hazlo bajar por el árbol.
  pruning:
    alpha: En cada nodo interno, divide el aumento del coste al podarlo entre el número de hojas que se ahorran. La poda empieza en el menor resultado.
    score: La puntuación de un subárbol es el coste total de sus hojas, más $\alpha$ por cada hoja.

# The commands themselves are typed in English.
terminal:
  commands: "Escribe una respuesta, o bien: hint (un paso), show (la respuesta), skip (saltar), calc 1/ln(2), progress (progreso), quit (salir)."
  exam_commands: "Escribe una respuesta, o bien: skip (dejar para después), calc 1/ln(2), quit (entregar)."
  exam_start: "Simulacro. Problemas: {{ n }}. Minutos: {{ minutes }}. La corrección llega al final."
  after: Pulsa Intro para pasar al siguiente problema, o escribe another (otro), solution (solución), progress (progreso) o quit (salir).
  judge: ¿Decía esto tu respuesta? (y = sí, n = no)
  nothing_yet: Todavía no has respondido nada.
  marks: Corrección del problema {{ n }}
  no_steps: No hay más pasos en este apartado. Escribe show para ver su respuesta.
  too_late: Se acabó el tiempo, así que esa respuesta no cuenta.
  you_answered: "Has respondido: {{ typed }}"
  pick_letter: Escribe la letra de tu respuesta.
  retry: Inténtalo de nuevo, o escribe hint (un paso) o show (la respuesta).
  calc_usage: "Escribe un cálculo después de calc, por ejemplo: calc 1 - (3/8)^2 - ln(2)"
  skipped: Vuelves a lo que saltaste. Escribe skip otra vez para dejarlo en blanco.
  not_reached: "Problemas a los que no llegaste: {{ n }}."
