"""The tutorial, in the order that it is read."""

from . import campaign, dogfight, missions

CHALLENGES = (*dogfight.CHALLENGES, *missions.CHALLENGES, *campaign.CHALLENGES)
