words:
  name: Nombre
  date: Fecha
  score: Nota
  page: Página
  answer: Respuesta
  problem: Problema
  points: Puntos
  likely: Respuestas erróneas probables y lo que significan
  worksheet: Hoja de ejercicios
  key: Solucionario
  answered: Copia con respuestas
  answers: Respuestas
  solutions: Soluciones paso a paso
  solution: Solución paso a paso
  correct: Correcta
  examples: Ejemplos resueltos
  pitfalls: Errores frecuentes
  check: Comprueba lo aprendido
  summary: Resumen
set: Serie {{ id }}
version: Versión {{ name }}
student: "{{ name }} ({{ id }})"
example: Ejemplo {{ n }}
step: Paso {{ n }}
points:
  one: 1 punto
  other: "{{ n }} puntos"
unless: "Salvo que una pregunta indique otra cosa: {{ instruction }}"
change-of-base: >-
  Si la calculadora no tiene tecla $\log_2$, usa $\log_2 p = \ln p / \ln 2$.
