"""The tutorial of Dogfight Squadron, in the order that it is taught."""

from . import bombers, campaign, dogfight

CHALLENGES = (*dogfight.CHALLENGES, *bombers.CHALLENGES, *campaign.CHALLENGES)
