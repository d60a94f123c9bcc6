title: Keys of 13 and 14 digits
exercises:
  - {id: millions, kind: formula, variables: {a: 2..9}, prompt: "Take {{ a }}.", answer: 123456789 + a/11}
  - {id: money, kind: formula, variables: {a: 2..9}, prompt: "Take {{ a }}.", answer: -234567890123 - a/11, places: 2}
