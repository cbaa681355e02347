"""Where two people could learn each other's secrets by the way: dealing, and taking back."""

from dogfight_nb.engine.game import Game
from dogfight_nb.probability.chance import ChanceNode


def dealt_to(game: Game, node: ChanceNode) -> int | None:
    """Find the one seat that will learn a real card, by trying two. None means no secret."""
    first, second = game.copy(), game.copy()
    first.supply(node.outcomes[0])
    second.supply(node.outcomes[-1])
    told = [seat for seat in (0, 1) if first.view(seat) != second.view(seat)]
    return told[0] if len(told) == 1 else None


def start_of_shown_round(game: Game, keep: int) -> int | None:
    """If move `keep` ended a round of secret choices, count the moves before that round.

    Taking back only the last choice would let its owner choose again, knowing the other's.
    """
    is_secret = game.rules.is_secret
    mover = game.moves[keep][0]
    no_dice_since = not game.chance_results_since(keep)
    if no_dice_since and game.to_act == (mover,) and is_secret(game.legal_actions(mover)[0]):
        return None  # The mover has more to choose, so nothing has been shown.
    if len(game.after(keep).to_act) == 2:
        return None
    start = None
    for index in reversed(range(keep)):
        together = len(game.after(index).to_act) == 2
        if not is_secret(game.moves[index][1]) or (start is not None and not together):
            break
        start = index if together else None
    return start
