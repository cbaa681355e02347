import re

import dogfight_nb as df
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from dogfight_nb.ui import assets


def test_games_on_one_page_each_keep_their_own_style_sheet():
    assert len(assets.styles(spec_named(name).board.style for name in BUILT_IN)) == len(BUILT_IN)


def test_a_board_with_its_own_style_sheet_still_has_the_plain_trays():
    assert ".df-moves" in "".join(df.Circuit()._styles.values())


def test_joining_scripts_drops_their_imports_and_nothing_else(tmp_path):
    body = "export const words = `two  spaces\n  // and no comment`;\n"
    (tmp_path / "a.js").write_text('import { b } from "./b.js";\n' + body)
    assert assets.as_one_module([tmp_path / "a.js"]) == body


def test_no_two_scripts_define_the_same_name():
    pattern = r"^(?:export )?(?:async )?(?:function|const|let|class) (\w+)"
    names = re.findall(pattern, assets.script(), re.MULTILINE)
    assert "renderView" in names and len(names) == len(set(names))
