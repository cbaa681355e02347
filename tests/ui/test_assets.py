import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from dogfight_nb.ui import assets


def test_games_on_one_page_each_keep_their_own_style_sheet():
    assert len(assets.styles(spec_named(name).board.style for name in BUILT_IN)) == len(BUILT_IN)


def test_a_board_with_its_own_style_sheet_still_has_the_plain_trays():
    assert ".df-moves" in "".join(df.Circuit()._styles.values())
