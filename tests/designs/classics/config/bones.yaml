# A stomp knocks it to pieces, and it pulls itself together again.
extends: turner
health: 1
behaviour: {corpse_time: 2}
on: {died: {spawn: bones, after: 2}}
