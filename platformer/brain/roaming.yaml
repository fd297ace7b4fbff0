# Laid over states.yaml for a flier whose navigation.kind is roam. It has no home, and never rests.
states:
  idle:
    go: {chase: sees and navigation.seeking, alert: false, investigate: false, patrol: true}

  patrol:
    do: roam
    go: {chase: sees and navigation.seeking, alert: false, investigate: false, idle: false}

  chase:
    do: roam
    go: {patrol: not (sees and navigation.seeking), return: false}
    at_once: [patrol]
