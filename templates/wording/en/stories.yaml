# Built-in stories. Classes are adjectives that can stand before the unit, and each attribute
# follows "split by". Lists are separated by commas.
motor-claims:
  setting: A motor insurer reviews the claims that it investigated last year.
  unit: claims
  singular: claim
  classes: fraudulent, genuine
  attributes:
    1: {name: police report, values: "filed, not filed"}
    2: {name: claim size, values: "small, medium, large"}
    3: {name: type of loss, values: "collision, theft, fire, glass"}
life-policies:
  setting: A life insurer wants to predict which customers will stop paying.
  unit: policies
  singular: policy
  classes: lapsed, renewed
  attributes:
    1: {name: payment plan, values: "monthly, yearly"}
    2: {name: sales channel, values: "broker, bank, online"}
    3: {name: age band, values: "20s, 30s, 40s, 50s, 60s"}
loans:
  setting: A credit union looks back at loans that have run their term.
  unit: loans
  singular: loan
  classes: repaid, defaulted
  attributes:
    1: {name: security, values: "secured, unsecured"}
    2: {name: income, values: "low, middle, high"}
    3: {name: purpose, values: "car, home, study, business"}
mail:
  setting: A mail filter is trained on one morning's inbox.
  unit: messages
  singular: message
  classes: unwanted, wanted
  attributes:
    1: {name: sender, values: "known, unknown"}
    2: {name: number of links, values: "none, a few, many"}
flights:
  setting: An airline studies the departures from one gate.
  unit: flights
  singular: flight
  classes: punctual, delayed
  attributes:
    1: {name: route, values: "domestic, international"}
    2: {name: time of day, values: "morning, afternoon, evening"}
    3: {name: season, values: "spring, summer, autumn, winter"}
    4: {name: weekday, values: "Monday, Tuesday, Wednesday, Thursday, Friday"}
seedlings:
  setting: A nursery checks a tray of seedlings after a cold week.
  unit: seedlings
  singular: seedling
  classes: healthy, wilted
  attributes:
    1: {name: position, values: "sun, shade"}
    2: {name: soil, values: "clay, loam, sand"}
triage:
  setting: A clinic audits one evening's arrivals.
  unit: cases
  singular: case
  classes: urgent, routine
  attributes:
    1: {name: temperature, values: "fever, no fever"}
    2: {name: age group, values: "child, adult, elderly"}
pet-claims:
  setting: A pet insurer checks how its staff handled last week's claims.
  unit: claims
  singular: claim
  classes: paid, rejected
  attributes:
    1: {name: receipt, values: "attached, missing"}
    2: {name: animal, values: "cat, dog, rabbit"}
castings:
  setting: A foundry inspects one shift's output.
  unit: castings
  singular: casting
  classes: sound, cracked
  attributes:
    1: {name: cooling speed, values: "slow, fast"}
    2: {name: alloy, values: "brass, bronze, steel"}
mushrooms:
  setting: A botanist sorts the finds from a woodland walk.
  unit: mushrooms
  singular: mushroom
  classes: edible, poisonous
  attributes:
    1: {name: smell, values: "faint, strong"}
    2: {name: cap shape, values: "flat, domed, conical"}
payments:
  setting: A card issuer tunes its fraud alarm.
  unit: payments
  singular: payment
  classes: disputed, undisputed
  attributes:
    1: {name: country, values: "home, abroad"}
    2: {name: channel, values: "shop, phone, web"}
parcels:
  setting: A courier looks into one van's deliveries.
  unit: parcels
  singular: parcel
  classes: intact, damaged
  attributes:
    1: {name: packaging, values: "box, envelope"}
    2: {name: weight, values: "light, medium, heavy"}
drivers:
  setting: An underwriter grades the drivers who applied for car insurance.
  unit: drivers
  singular: driver
  classes: low-risk, medium-risk, high-risk
  attributes:
    1: {name: claims record, values: "clean, past claim"}
    2: {name: home area, values: "city, suburb, country"}
    3: {name: vehicle, values: "hatchback, saloon, van, sports car"}
floods:
  setting: After a flood, a loss adjuster inspects the insured houses in one street.
  unit: houses
  singular: house
  classes: undamaged, repairable, ruined
  attributes:
    1: {name: flood barrier, values: "fitted, not fitted"}
    2: {name: wall material, values: "brick, stone, timber"}
apples:
  setting: A packing shed tests a camera that grades fruit.
  unit: apples
  singular: apple
  classes: unripe, ripe, overripe
  attributes:
    1: {name: firmness, values: "firm, soft"}
    2: {name: skin colour, values: "green, yellow, red"}
reviews:
  setting: A bookshop sorts the reviews left on its website.
  unit: reviews
  singular: review
  classes: positive, neutral, negative
  attributes:
    1: {name: length, values: "short, long"}
    2: {name: format bought, values: "hardback, paperback, e-book"}
incidents:
  setting: A bank's risk team rates last quarter's operational incidents.
  unit: incidents
  singular: incident
  classes: minor, moderate, major, critical
  attributes:
    1: {name: origin, values: "internal, external"}
    2: {name: cause, values: "people, process, system"}
weather:
  setting: A harbour master goes through the weather log.
  unit: days
  singular: day
  classes: sunny, cloudy, rainy, foggy
  attributes:
    1: {name: air pressure, values: "rising, falling"}
    2: {name: wind direction, values: "north, east, south, west"}
bonds:
  setting: A pension fund rates the bonds that it holds.
  unit: bonds
  singular: bond
  classes: prime, strong, adequate, speculative, distressed
  attributes:
    1: {name: issuer, values: "government, company"}
    2: {name: term, values: "short, medium, long"}
bottles:
  setting: A recycling plant calibrates a sensor that sorts glass.
  unit: bottles
  singular: bottle
  classes: clear, green, brown, blue, black
  attributes:
    1: {name: sensor reading, values: "bright, dim"}
    2: {name: weight, values: "light, medium, heavy"}
