version: 1
places:
  balcony: [1.0, 0.5, 0.25]
  花房: [1.5, 0.5, 0.25]
  user: [2.0, 0.5, 0.25]
routines:
  patrol:
  - intent: navigate_to
    slots: {location: kitchen}
  - intent: navigate_to
    slots: {location: entrance}
  巡逻:
  - intent: navigate_to
    slots: {location: 花房}
  - intent: navigate_to
    slots: {location: entrance}
  dance:
  - intent: turn
    slots: {angle_deg: 90.0}
  - intent: turn
    slots: {angle_deg: 90.0}
  - intent: turn
    slots: {angle_deg: 90.0}
  rounds:
  - intent: navigate_to
    slots: {location: kitchen}
  - intent: navigate_to
    slots: {location: entrance}
  - intent: navigate_to
    slots: {location: balcony}
  收工:
  - intent: navigate_to
    slots: {location: charger}
    if: {test: battery_below, percent: 30.0, negated: false}
  - intent: navigate_to
    slots: {location: start}
    if: {test: battery_below, percent: 30.0, negated: true}
  tea time:
  - intent: transport
    slots: {object: cup, to: user}
    if: {test: exists, object: cup, negated: false}
  tidy:
  - intent: transport
    slots: {object: box, color: red, to: table}
  - intent: go_home
    slots: {}
  homing:
  - intent: navigate_to
    slots: {x: 1.0, y: 1.0}
    if: {test: at, x: 1.0, y: 1.0, negated: true}
people:
  Ann: {box: blue}
