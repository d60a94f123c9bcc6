# `singular` is empty, so classes are quoted as labels and need not agree with a number.
motor-claims:
  setting: Una aseguradora de automóviles revisa las reclamaciones que investigó el año pasado.
  unit: reclamaciones
  singular: ""
  classes: fraudulenta, legítima
  attributes:
    1: {name: atestado policial, values: "presentado, no presentado"}
    2: {name: cuantía, values: "pequeña, mediana, grande"}
    3: {name: tipo de siniestro, values: "colisión, robo, fuego, lunas"}
life-policies:
  setting: Una aseguradora de vida quiere predecir qué clientes dejarán de pagar.
  unit: pólizas
  singular: ""
  classes: anulada, renovada
  attributes:
    1: {name: forma de pago, values: "mensual, anual"}
    2: {name: canal de venta, values: "corredor, banco, web"}
    3: {name: tramo de edad, values: "20 a 29, 30 a 39, 40 a 49, 50 a 59, 60 a 69"}
loans:
  setting: Una cooperativa de crédito repasa los préstamos que ya han vencido.
  unit: préstamos
  singular: ""
  classes: devuelto, moroso
  attributes:
    1: {name: garantía, values: "con aval, sin aval"}
    2: {name: renta, values: "baja, media, alta"}
    3: {name: finalidad, values: "coche, vivienda, estudios, negocio"}
mail:
  setting: Un filtro de correo se entrena con los mensajes de una mañana.
  unit: mensajes
  singular: ""
  classes: no deseado, deseado
  attributes:
    1: {name: remitente, values: "conocido, desconocido"}
    2: {name: número de enlaces, values: "ninguno, pocos, muchos"}
flights:
  setting: Una aerolínea estudia las salidas de una puerta de embarque.
  unit: vuelos
  singular: ""
  classes: puntual, retrasado
  attributes:
    1: {name: ruta, values: "nacional, al extranjero"}
    2: {name: momento del día, values: "mañana, tarde, noche"}
    3: {name: estación, values: "invierno, primavera, verano, otoño"}
    4: {name: día de la semana, values: "lunes, martes, miércoles, jueves, viernes"}
seedlings:
  setting: Un vivero revisa una bandeja de plántulas tras una semana fría.
  unit: plántulas
  singular: ""
  classes: sana, marchita
  attributes:
    1: {name: ubicación, values: "sol, sombra"}
    2: {name: suelo, values: "arcilloso, franco, arenoso"}
triage:
  setting: Una clínica revisa las llegadas de una tarde.
  unit: casos
  singular: ""
  classes: urgente, rutinario
  attributes:
    1: {name: temperatura, values: "con fiebre, sin fiebre"}
    2: {name: grupo de edad, values: "niños, adultos, mayores"}
pet-claims:
  setting: Una aseguradora de mascotas revisa cómo se tramitaron las reclamaciones de la semana pasada.
  unit: reclamaciones
  singular: ""
  classes: pagada, rechazada
  attributes:
    1: {name: factura, values: "adjunta, no adjunta"}
    2: {name: animal, values: "gato, perro, conejo"}
castings:
  setting: Una fundición inspecciona la producción de un turno.
  unit: piezas
  singular: ""
  classes: correcta, agrietada
  attributes:
    1: {name: enfriamiento, values: "lento, rápido"}
    2: {name: aleación, values: "latón, bronce, acero"}
mushrooms:
  setting: Una botánica clasifica lo que ha recogido en un paseo por el bosque.
  unit: setas
  singular: ""
  classes: comestible, venenosa
  attributes:
    1: {name: olor, values: "débil, fuerte"}
    2: {name: forma del sombrero, values: "plana, convexa, cónica"}
payments:
  setting: Un emisor de tarjetas ajusta su alarma contra el fraude.
  unit: pagos
  singular: ""
  classes: reclamado, no reclamado
  attributes:
    1: {name: país, values: "propio, extranjero"}
    2: {name: canal, values: "tienda, teléfono, web"}
parcels:
  setting: Una empresa de mensajería examina las entregas de una furgoneta.
  unit: paquetes
  singular: ""
  classes: intacto, dañado
  attributes:
    1: {name: embalaje, values: "caja, sobre"}
    2: {name: peso, values: "ligero, medio, pesado"}
drivers:
  setting: Una aseguradora clasifica a los conductores que han solicitado un seguro de automóvil.
  unit: conductores
  singular: ""
  classes: riesgo bajo, riesgo medio, riesgo alto
  attributes:
    1: {name: historial, values: "sin siniestros, con siniestros"}
    2: {name: zona de residencia, values: "ciudad, afueras, campo"}
    3: {name: vehículo, values: "utilitario, sedán, furgoneta, deportivo"}
floods:
  setting: Tras una inundación, un perito inspecciona las casas aseguradas de una calle.
  unit: casas
  singular: ""
  classes: intacta, reparable, destruida
  attributes:
    1: {name: barrera contra el agua, values: "instalada, no instalada"}
    2: {name: material de los muros, values: "ladrillo, piedra, madera"}
apples:
  setting: Una planta de envasado prueba una cámara que clasifica fruta.
  unit: manzanas
  singular: ""
  classes: inmadura, madura, pasada
  attributes:
    1: {name: consistencia, values: "firme, blanda"}
    2: {name: color de la piel, values: "verde, amarillo, rojo"}
reviews:
  setting: Una librería clasifica las reseñas publicadas en su web.
  unit: reseñas
  singular: ""
  classes: positiva, neutra, negativa
  attributes:
    1: {name: longitud, values: "corta, larga"}
    2: {name: formato comprado, values: "tapa dura, bolsillo, digital"}
incidents:
  setting: El equipo de riesgos de un banco califica los incidentes operativos del último trimestre.
  unit: incidentes
  singular: ""
  classes: leve, moderado, grave, crítico
  attributes:
    1: {name: origen, values: "interno, externo"}
    2: {name: causa, values: "personas, procesos, sistemas"}
weather:
  setting: La capitana de un puerto repasa el registro del tiempo.
  unit: días
  singular: ""
  classes: soleado, nublado, lluvioso, brumoso
  attributes:
    1: {name: presión atmosférica, values: "en ascenso, en descenso"}
    2: {name: dirección del viento, values: "norte, este, sur, oeste"}
bonds:
  setting: Un fondo de pensiones califica los bonos de su cartera.
  unit: bonos
  singular: ""
  classes: excelente, sólido, aceptable, especulativo, dudoso
  attributes:
    1: {name: emisor, values: "Estado, empresa"}
    2: {name: plazo, values: "corto, medio, largo"}
bottles:
  setting: Una planta de reciclaje calibra un sensor que clasifica vidrio.
  unit: botellas
  singular: ""
  classes: transparente, verde, marrón, azul, negra
  attributes:
    1: {name: lectura del sensor, values: "brillante, tenue"}
    2: {name: peso, values: "ligero, medio, pesado"}
