intro:
  partition: Este árbol divide según {{ across }} y {{ up }}, que van de 0 a {{ side }}. Debajo hay varias particiones del plano, con cada región etiquetada con una hoja.
  tree: En esta partición del plano, {{ across }} y {{ up }} van de 0 a {{ side }}, y cada región está etiquetada con una hoja. Debajo hay varios árboles.
  leaf: Un árbol divide según {{ across }} y {{ up }}, que van de 0 a {{ side }}. En su partición del plano hay una región sombreada.
ask:
  partition: ¿Qué partición, con sus etiquetas, produce el árbol?
  tree: ¿Qué árbol produce la partición, con sus etiquetas?
  leaf: ¿A qué hoja pertenece la región sombreada?
how:
  number: Escribe su número.
  label: Escribe su etiqueta.
caption:
  partition: Partición {{ n }}
  tree: Árbol {{ n }}
  the-tree: El árbol
  its-own: Su partición
branch:
  holds: "sí"
  fails: "no"
limit:
  below: "{{ name }} < {{ high }}"
  above: "{{ name }} ≥ {{ low }}"
  between: "{{ low }} ≤ {{ name }} < {{ high }}"
alt:
  square: Un cuadrado con {{ across }} en el eje horizontal y {{ up }} en el vertical, ambos de 0 a {{ side }}.
  named: La región con {{ where }} lleva la etiqueta {{ name }}.
  shaded: La región con {{ where }} está sombreada.
  plain: La región con {{ where }} no está sombreada.
columns:
  leaf: Hoja
  region: Región
  rival: Se descarta
  gives: Da
  right: Debería dar
steps:
  cut: Convierte cada condición en una línea
  read-lines: La línea de la raíz cruza todo el cuadrado, y cada una de las demás termina en otra trazada antes. Estas condiciones dividen el cuadrado como se muestra.
  vertical: una línea vertical, con el «sí» a su izquierda
  horizontal: una línea horizontal, con el «sí» por debajo
  root: La condición de la raíz, {{ rule }}, corta todo el cuadrado con {{ line }}.
  node: La condición {{ rule }} corta solo la parte donde {{ where }}, con {{ line }}.
  match: Compara
  answer:
    partition: Solo la **{{ key }}** tiene estas regiones. Cualquier otra asigna algún punto a una hoja equivocada.
    tree: Solo el **{{ key }}** produce estas regiones. Cualquier otro asigna algún punto a una hoja equivocada.
    leaf: La región sombreada tiene {{ where }}, así que pertenece a **{{ key }}**.
mistakes:
  swapped-branches:
    name: Intercambió «sí» y «no» en una última división
    feedback: Hay dos hojas intercambiadas. «Sí» corresponde a los valores menores, que quedan a la izquierda de una línea vertical o por debajo de una horizontal.
  swapped-subtrees:
    name: Puso una rama en el lado equivocado de su línea
    feedback: Toda una rama está en el lado equivocado de la línea de su padre. El «sí» lleva al lado de los valores menores.
  wrong-order:
    name: Hizo los cortes en otro orden
    feedback: La línea que cruza de lado a lado no es la correcta. La línea de un nodo se detiene en las de los nodos superiores.
  swapped-axes:
    name: Intercambió los ejes
    feedback: Los dos predictores están intercambiados. Una condición sobre el eje horizontal traza una línea vertical.
