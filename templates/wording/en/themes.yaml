# Settings for tables whose exercise names no attributes. A column is written `Name: values`.
# Values that favour the first class come first, and a range may run downwards.
loans:
  setting: A lender has recorded its latest decisions.
  target: "Loan: approved, declined"
  attributes:
    1: "Income: high, middle, low"
    2: "Record: clean, late"
    3: "Home: owns, rents"
    4: "Job: permanent, contract, casual"
    5: "Savings: 40..1"
    6: "Debt: 2..60 by 2"
cycling:
  setting: A commuter has noted how she travelled on recent mornings.
  target: "Travel: bike, bus"
  attributes:
    1: "Sky: clear, cloudy, wet"
    2: "Wind: calm, strong"
    3: "Bag: light, heavy"
    4: "Start: late, usual, early"
    5: "Temperature: 26..0"
    6: "Distance: 2..14 by 0.5"
seedlings:
  setting: A nursery has tracked trays of seedlings.
  target: "Result: thrived, failed"
  attributes:
    1: "Soil: loam, clay, sand"
    2: "Light: sun, shade"
    3: "Water: daily, weekly, rarely"
    4: "Cover: glass, open"
    5: "Warmth: 25..5"
    6: "Crowding: 10..90 by 5"
members:
  setting: A gym is looking at memberships that came up for renewal.
  target: "Outcome: renewed, left"
  attributes:
    1: "Visits: often, sometimes, seldom"
    2: "Plan: yearly, monthly"
    3: "Lives: near, far"
    4: "Trainer: own, shared, none"
    5: "Months: 48..3"
    6: "Fee: 20..80 by 2"
mail:
  setting: A mail service has labelled some messages.
  target: "Folder: inbox, spam"
  attributes:
    1: "Sender: contact, seen, new"
    2: "Links: none, few, many"
    3: "Subject: plain, capitals"
    4: "Greeting: named, generic"
    5: "Recipients: 1..40"
    6: "Words: 300..10 by 10"
