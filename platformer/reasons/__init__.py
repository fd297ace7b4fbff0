"""Why an enemy did what it did. A reason is a code and its numbers until someone looks.

Recordings store the codes, so changing a code or its numbers takes a migration.
"""

from platformer.reasons.minds import *  # noqa: F403
from platformer.reasons.navigation import *  # noqa: F403
from platformer.reasons.wording import Reason as Reason
from platformer.reasons.wording import describe as describe
