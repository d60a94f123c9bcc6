answer: "**Respuesta:** {{ answer }}"
alone: En esta pregunta solo se califica el apartado ({{ letter }}). Se resuelve a partir de los apartados anteriores.
point: Escribe un número decimal con punto, no con coma ni como fracción.
points: Escribe cada número como decimal con punto, no con coma ni como fracción.
decimal: Escribe un número decimal, no una fracción.
ordering: Ordena los elementos.
attached: Abre los datos de esta pregunta.
exact-digits: Escribe un número decimal con exactamente esos decimales y sin otros caracteres.
files:
  moodle: Preguntas para importar al banco de preguntas de Moodle
  canvas: Un cuestionario para importar a Canvas
  qti: Un paquete QTI 2.1 con una prueba
notes:
  several-files: >-
    Las preguntas están en varios archivos, para no superar el límite de subida predeterminado de
    Moodle, de 2 MB. Importa todos los archivos en el mismo banco de preguntas.
  oversized: Una sola pregunta ocupa más de 2 MB, así que su archivo necesita un límite de subida mayor.
  one-version: >-
    La serie tiene una sola versión, así que de cada ejercicio solo puede salir una pregunta.
    Añade \`versions=30\` para sortear entre 30 versiones.
  lesson: El texto y los ejemplos resueltos de la lección no se exportan; solo sus preguntas.
  open: Las preguntas abiertas son de tipo ensayo, y las corriges tú.
  essay-apart: Un apartado abierto de un problema más largo es una pregunta aparte, que se sortea por separado.
  parts-apart: >-
    Cada apartado de un problema más largo es una pregunta aparte que repite los datos, y a una
    misma persona le pueden tocar números distintos en cada una.
  listed: Un orden, o uno de varios conjuntos de nombres correctos, se elige de una lista.
  boxes: Marcar solo algunas de las casillas correctas da parte de la puntuación.
  carried: Un error arrastrado solo puntúa en quizgen grade.
  credit: La puntuación parcial se redondea a un porcentaje que Moodle admita.
  weights: Moodle exige puntos enteros en los apartados, así que fija en el cuestionario la nota máxima de esas preguntas.
  right-or-wrong: >-
    Canvas da una respuesta por correcta o incorrecta; quizgen grade añade puntuación parcial e
    identifica los errores en los números escritos.
  text-match: >-
    Canvas redondea a cuatro decimales los números escritos, así que una pregunta que por ello se
    calificaría mal es de rellenar el espacio y enumera sus respuestas correctas.
  attached: Los datos que no caben en una pregunta de Canvas están en un archivo enlazado.
