name: Steel Legion

detachments:
  - name: Infantry Company
    points: 250
    squads: {name: Infantry Squad, count: 13}

  - name: Mechanized Infantry Company
    points: 400
    squads: {name: Squad or Vehicle, count: 20}

  - name: Tank Company
    points: 650
    squads: {name: Tank, count: 10}

  - name: Super-heavy Tank Company
    points: 500
    squads: {name: Super-heavy Tank, count: 3}

  - name: Artillery Company
    points: 550
    squads: {name: Artillery Vehicle, count: 9}
