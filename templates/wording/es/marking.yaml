correct: Correcto.
follows: Correcto. Se deduce de las cifras redondeadas anteriores.
carried: >-
  Se deduce correctamente de tu respuesta anterior, así que puntúa, aunque aquella no era correcta.
imprecise:
  one: Casi. Las cifras que das son correctas, pero se pedía 1 decimal.
  other: Casi. Las cifras que das son correctas, pero se pedían {{ n }} decimales.
wrong: No es correcto, y ningún error conocido da ese resultado. Revisa cada paso de tu desarrollo.
wrong-choice: No es correcto.
incomplete: La respuesta no está completa.
together: Dos errores juntos dan este resultado. {{ first }} {{ second }}
looks-like: Parece un error conocido, aunque una respuesta tan corta puede coincidir por azar. {{ slip }}
either: Otro error da la misma respuesta. {{ slip }}
pending: "Este apartado lo corrige una persona. Una respuesta modelo es: {{ answer }}"
read-as: "({{ typed }} se ha leído como {{ value }}.)"
interval:
  open-low: cualquier umbral mayor que {{ low }} y no mayor que {{ high }}
  open-high: cualquier umbral no menor que {{ low }} y menor que {{ high }}
  midpoint: "{{ value }} (se acepta {{ interval }})"
unreadable:
  number: >-
    No se ha podido leer como un solo número. Escribe un decimal, una fracción como 2/7 o una
    expresión como 3 - log2(7).
  choice: No es una de las opciones. Escribe una sola letra, de la {{ first }} a la {{ last }}.
  choices: >-
    No se ha podido leer como una lista de opciones. Escribe letras de la {{ first }} a la
    {{ last }}, separadas por comas.
  names: "No es uno de los nombres. Elige entre: {{ names }}."
  order: >-
    No se ha podido leer como un orden. Escribe una vez cada uno de estos nombres, separados por
    comas: {{ names }}.
