# No name or value begins with "i" or "hi", before which "y" would have to become "e".
loans:
  setting: Una entidad de crédito ha registrado sus últimas decisiones.
  target: "Préstamo: concedido, denegado"
  attributes:
    1: "Renta: alta, media, baja"
    2: "Pagos: puntuales, atrasados"
    3: "Vivienda: propia, alquilada"
    4: "Empleo: fijo, temporal, esporádico"
    5: "Ahorros: 40..1"
    6: "Deuda: 2..60 by 2"
cycling:
  setting: Una trabajadora ha anotado cómo fue a la oficina las últimas mañanas.
  target: "Transporte: bici, autobús"
  attributes:
    1: "Cielo: despejado, nublado, lluvioso"
    2: "Viento: flojo, fuerte"
    3: "Mochila: ligera, pesada"
    4: "Salida: tardía, normal, temprana"
    5: "Temperatura: 26..0"
    6: "Distancia: 2..14 by 0.5"
seedlings:
  setting: Un vivero ha hecho el seguimiento de varias bandejas de plántulas.
  target: "Resultado: éxito, fracaso"
  attributes:
    1: "Suelo: franco, arcilloso, arenoso"
    2: "Luz: sol, sombra"
    3: "Riego: diario, semanal, escaso"
    4: "Cubierta: vidrio, ninguna"
    5: "Calor: 25..5"
    6: "Densidad: 10..90 by 5"
members:
  setting: Un gimnasio estudia los abonos que tocaba renovar.
  target: "Decisión: renueva, cancela"
  attributes:
    1: "Asistencia: alta, media, baja"
    2: "Plan: anual, mensual"
    3: "Domicilio: cerca, lejos"
    4: "Entrenador: propio, compartido, ninguno"
    5: "Meses: 48..3"
    6: "Cuota: 20..80 by 2"
mail:
  setting: Un servicio de correo ha etiquetado algunos mensajes.
  target: "Carpeta: entrada, spam"
  attributes:
    1: "Remitente: contacto, conocido, nuevo"
    2: "Enlaces: ninguno, pocos, muchos"
    3: "Asunto: normal, mayúsculas"
    4: "Saludo: personal, genérico"
    5: "Destinatarios: 1..40"
    6: "Palabras: 300..10 by 10"
