verdict:
  correct: Correcta
  carried: Se deduce de tu respuesta anterior
  imprecise: Le falta precisión
  mistake: Incorrecta
  wrong: Incorrecta
  unreadable: No se ha podido leer
  pending: Pendiente de corrección
  blank: Sin respuesta
  dropped: No cuenta
  adjusted: Corregida por tu docente
accepted: Tu docente ha aceptado esta respuesta.
unreadable: No se ha podido leer esta respuesta, así que no suma puntos.
points-hint: Escribe los puntos de esta respuesta abierta, de 0 a {{ maximum }}.
later: Tu docente revisará esta respuesta.
dated: Parece que una hoja de cálculo ha convertido esta respuesta en una fecha. Tu docente la revisará.
feedback:
  title: Corrección
  version: Versión {{ name }}
  score: "{{ score }} de {{ out_of }}"
  total: Tu nota
  provisional-total: Tu nota provisional
  provisional: Esta nota es provisional. Tu docente aún tiene que revisar algunas respuestas.
  disputed: Tu resultado es provisional. Tu docente está comprobando cómo se registraron tus respuestas, que aparecerán aquí después.
  problem: Problema {{ id }}
  typed: "Tu respuesta:"
  key: "Respuesta:"
  solution: Solución paso a paso
review:
  unknown-student: Esta persona no está en la lista de clase. Revisa cómo está escrito el nombre.
  unknown-student-like: Esta persona no está en la lista de clase. Si es {{ name }}, corrige el nombre o el identificador.
  unknown-student-id: El nombre está en la lista de clase, pero el identificador '{{ id }}' no. Corrige la fila, o usa 'confirm' en el archivo de ajustes.
  unknown-student-name: Los identificadores de esta fila, con el nombre '{{ name }}', no corresponden a una sola persona. Corrige la fila, o usa 'confirm' o 'reassign' en el archivo de ajustes.
  unknown-student-shared: Otra fila da el identificador {{ id }} con otro nombre. Corrige la errónea, o usa 'confirm' en el archivo de ajustes.
  unknown-student-nameless: Estas respuestas no llevan nombre ni identificador.
  unknown-version: Sin corregir, porque la serie no tiene la versión '{{ version }}'.
  unknown-version-missing: Sin corregir, porque no se sabe la versión. Indícala en una columna titulada 'version'.
  unknown-problem: Sin corregir, porque la hoja de esta persona no tiene ese problema o apartado.
  other-version: La lista de clase indica la versión {{ own }}, pero las respuestas se corrigen como versión {{ sat }}, que es lo que dice el archivo. Si es un error, cámbialo y vuelve a corregir.
  other-version-mixed: Las respuestas son de problemas de varias versiones, y cada una se corrige según su nombre.
  namesake-taken: Varias personas encajan con esta fila ({{ ids }}). Indica la versión o uno de esos identificadores.
  other-key: Estas respuestas encajan mucho mejor con las soluciones de la versión {{ version }} que con las de esta persona. Corrige el identificador o la versión, o usa 'confirm' en el archivo de ajustes.
  other-set: Estas respuestas no encajan con ninguna solución de esta serie y pueden ser de otra. Si son de esta, usa 'confirm' en el archivo de ajustes.
  namesake-unsure: Varias personas tienen este nombre ({{ ids }}). Indica la versión o el identificador.
  namesake-versions: "{{ name }} aparece con más de una versión, así que cada una tiene su propia fila."
  duplicate: Este apartado tiene otra respuesta ('{{ later }}') en {{ place }}. Corrige la fila errónea, o indica la respuesta válida en 'answers', en el archivo de ajustes.
  duplicate-undated: Se ha corregido el intento de {{ place }}, pero ninguna fecha indica cuál es posterior. Para aceptarlo, usa 'confirm' en el archivo de ajustes.
  duplicate-paper: Esta persona tiene una hoja y un intento en línea con los mismos ejercicios, y se han contado ambos.
  not-read-earlier: Es un intento anterior. Se ha corregido el de {{ place }}.
  doubtful: "{{ why }} Indica la respuesta en 'answers', o los puntos en 'marks', en el archivo de ajustes."
  pending-points: "'{{ points }}' no es un número de puntos entre 0 y {{ maximum }}."
  shifted-offset: Las respuestas parecen estar en columnas equivocadas. Corrige la fila, o usa 'confirm' en el archivo de ajustes.
  shifted: Esta fila tiene más celdas que encabezados. Si una respuesta contiene una coma, ponla entre comillas.
  date: Parece que una hoja de cálculo ha convertido una fracción o un decimal en una fecha. Reescríbela como texto.
  unreadable: Reescríbela o ponle nota. {{ why }}
  pending: Es una respuesta abierta. Escribe sus puntos en la hoja de respuestas o en el archivo de ajustes. {{ why }}
  no-column: El archivo no tiene columna para este apartado. Añade la columna, o usa 'drop' o 'confirm' en el archivo de ajustes.
  absent: No había nada que corregir, así que la nota queda vacía.
  blank: No hay respuesta, así que vale 0.
  column: La columna {{ number }} ('{{ heading }}') no es un número de problema y no se ha leído.
  row: Esta fila no es de ninguna persona y no se ha leído.
  sheet: La hoja '{{ sheet }}' no se ha leído. Guárdala como archivo aparte para corregirla.
reason:
  unknown-student: Estudiantes sin identificar
  unknown-version: Respuestas sin versión conocida
  unknown-problem: Respuestas a problemas desconocidos
  other-version: Estudiantes que hicieron otra versión
  namesake: Nombres compartidos por varias personas
  duplicate: Apartados respondidos dos veces
  other-set: Filas que pueden ser de otra serie
  other-key: Filas que encajan con otra versión
  doubtful: Respuestas de lectura dudosa
  shifted: Filas desplazadas
  date: Respuestas convertidas en fechas
  unreadable: Respuestas ilegibles
  pending: Respuestas abiertas por corregir
  not-read: Entradas que no se han leído
  no-column: Apartados sin columna
  absent: Estudiantes sin respuestas
  blank: Respuestas en blanco
report:
  title: Informe del grupo
  set: Serie {{ id }}
  marked: Estudiantes con nota
  provisional: Provisionales
  provisional-note: Las notas provisionales no entran en estas cifras hasta que se resuelvan las entradas pendientes de `review.csv`.
  of: "{{ part }} de {{ whole }}"
  mean: Media
  median: Mediana
  deviation: Desviación típica
  reliability: Fiabilidad (α de Cronbach)
  band: "{{ low }} a {{ high }}"
  numbers: Las cifras
  who: Quién cometió cada error
  rarer: Errores menos frecuentes
  where: "Aparece en: {{ exercises }}"
  students:
    one: 1 estudiante
    other: "{{ n }} estudiantes"
  review:
    title: Por revisar
    note: Estas cifras pueden cambiar cuando se resuelvan las entradas de `review.csv`.
  mistakes:
    title: Qué repasar
    note: La proporción del grupo que cometió cada error al menos una vez. Una respuesta que encaja con varios errores cuenta en todos ellos.
    none: Ninguna respuesta coincide con un error conocido.
  scores:
    title: Notas
    note: El número de estudiantes en cada tramo. Una nota situada en un límite va al tramo superior.
    axis: Proporción de los puntos
  difficulty:
    title: Dificultad
    note: La proporción de los puntos de cada ejercicio que obtuvo el grupo. Los que no llegan a la mitad van en negrita.
    none: Aún no se ha corregido ningún ejercicio.
  discrimination:
    title: Discriminación
    note: La correlación entre la nota de un ejercicio y la del resto de la prueba. Los que no llegan a $0.2$, en negrita, apenas distinguen entre quienes saben más y quienes saben menos.
    none: Se omite. Hacen falta al menos 20 estudiantes y notas que varíen en dos ejercicios o más.
  versions:
    title: Versiones
    note: De cada versión hecha por 10 estudiantes o más se da la nota media, con un intervalo de confianza del 95 %.
    alike: Ninguna versión difiere de las demás más de lo esperable por azar.
    differ: "Estas versiones difieren de las demás más de lo esperable por azar: {{ names }}."
    none: Se omite. Para comparar hacen falta dos versiones, cada una hecha por 10 estudiantes o más.
  column:
    mistake: Error
    students: Estudiantes
    answers: Respuestas
    band: Nota
    exercise: Ejercicio
    problems: Problemas
    earned: Puntos obtenidos
    discrimination: Correlación
    version: Versión
    mean: Media
    margin: Margen
