import pickle
from typing import Annotated, Literal

import pytest

import dogfight_nb as df
from dogfight_nb.engine.notation import Move, Notation, Syntax
from dogfight_nb.probability.cards import CARDS, Card


class Attack(Move):
    target: Card
    planes: int


class Plot(Move, secret=True):
    turn: Literal["left", "hard-left"]
    height: Annotated[
        str, Syntax("climb|dive|level", lambda t: t.lower() or "level", optional=True)
    ]


class Pass(Move, verb="break", continues_turn=True):
    pass


NOTATION = Notation(Attack, Plot, Pass, advice="Attack, plot or break.")


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("  ATTACK k♠, 03 ", ["attack KS 3"]),
        ("plot Hard-Left", ["plot hard-left level"]),
        ("plot left dive; break", ["plot left dive", "break"]),
    ],
)
def test_moves_are_read_as_people_type_them(typed, standard):
    assert list(NOTATION.read(typed)) == standard
    assert list(NOTATION.read(" ".join(standard))) == standard


def test_a_move_is_text_with_typed_fields_that_survive_pickling():
    match pickle.loads(pickle.dumps(NOTATION.read("attack ks 3")[0])):
        case Attack(target, planes):
            assert (target.name, planes) == ("king of spades", 3)
        case other:
            pytest.fail(other)
    assert Attack(CARDS["KS"], 3) == "attack KS 3"
    assert (Plot.secret, Pass.secret, Pass.continues_turn) == (True, False, True)


@pytest.mark.parametrize("typed", ["", "breakfast", "attack KS", "break now", "plot right"])
def test_other_text_is_refused_with_the_advice(typed):
    with pytest.raises(df.MalformedMove, match="Attack, plot or break"):
        NOTATION.read(typed)


def test_without_advice_other_text_is_a_plain_action():
    assert Notation(Attack).read(" call  liar ") == ("call liar",)
