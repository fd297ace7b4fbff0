# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Sells a key for three coins. Hit him, and he and his neighbours never forgive you.
extends: hunter
health: 8
vars: {angry: 0}
start: shop
phases:
  hostile: {when: angry, set: {vision: {always_aware: true}, behaviour: {alert_time: 0.3}}}
states:
  shop:
    do: face
    tags: [calm]
    set: {defence: {neutral: true}}
    go: {alert: angry}
    on:
      touched:
        - {say: A key for three coins., if: other.has(coin) < 3}
        - {give: key, to: other, if: other.has(coin) >= 3}
        - {give: coin, count: -3, to: other, if: other.has(coin) >= 3}
on:
  hit: [{let: {angry: 1}}, {let: {each.angry: 1}, to: {allies: 10}}]
look: {sprite: man}
