title: The 9th Age
systems: [aa64-1e8e-66fc-9abf, 8c9a-3026-84b4-cf16]
signs: ['^\d{2,4} [-–] ']
pack:
  rules:
    - kind: text
      id: pack-text
      name: Lists as text
      styles: [9th-age]
