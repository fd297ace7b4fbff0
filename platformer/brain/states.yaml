# The states that every archetype has, in the language that any archetype may use.
# An archetype's own `states` are laid over these, key by key.
states:
  idle:
    do: rest                        # done when its wait is over and it has somewhere to stroll
    tags: [calm]
    go: {alert: notices, investigate: suspects, patrol: done}

  patrol:
    do: patrol
    tags: [calm]
    go: {alert: notices, investigate: suspects, idle: done}
    at_once: [idle]                 # a stroll with no length is not begun

  alert:
    do: notice                      # done after behaviour.alert_time
    tags: [wary]
    cue: alert
    go: {chase: done}
    at_once: [chase]                # so an alert_time of 0 costs no tick

  chase:
    do: chase                       # done when it has lost its target, or is past its leash
    tags: [wary]
    go: {return: done}
    at_once: [return]

  return:
    do: [give_up, {go_to: home}]
    tags: [calm]
    go: {alert: notices, investigate: suspects, idle: done}

  investigate:                      # only for those with a hearing.radius
    do: [{go_to: noise}, look]
    tags: [calm]
    cue: search
    go:
      alert: notices
      investigate: suspects and searching    # a new noise, while it looks about
      return: done

  hitstun:                          # a blow leads here from any state
    do: reel                        # done after behaviour.hitstun_time
    tags: [wary, stunned]
    go: {previous: done and from_own_state, chase: done}

  death:
    do: wait
    tags: [calm, dead]
