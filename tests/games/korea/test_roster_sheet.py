"""The roster as CSV."""

import csv
from pathlib import Path

import pytest

import dogfight_nb as df
from tests.games.korea.club import at_a_table, briefed_sweep, pilot
from tests.playing import everything

SAMPLE = Path(__file__).parents[2] / "samples" / "korea-roster.csv"
HEADER = "Player,Pilot,Aircraft,Experience\n"


@pytest.fixture
def import_sheet(tmp_path):
    def read(content, club=None, **how):
        path, club = tmp_path / "roster.csv", club or df.Campaign()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        club.import_roster(path, **how)
        return club

    return read


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("김철수 Иван", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        *((name, "cp949") for name in ("김철수", "이", "박 영")),
        *((name, "cp1251") for name in ("Иван Петров", "Ёж-2 Сокол")),
        *((name, "cp1252") for name in ("René Müller", "Åsa", "Çelik", "O’Neil", "Mößner")),
    ],
)
def test_names_survive_every_usual_encoding(import_sheet, name, encoding):
    club = import_sheet(f"{HEADER}Gold,{name},MiG-15,7\n".encode(encoding))
    assert [each["name"] for each in club.pilots] == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Player;Pilot;Aircraft;Experience\r\nGold;Tern;Mig 15;7,0\r\n",
        "sep=;\nPLAYER;NAME;TYPE;XP\n;;;\nGold; Tern ;MIG-15;7\n\n",
        "Our club, winter\n\nplayer\tpilot\tplane\tnotes\texperience\nGold\tTern\tmig15\tfine\t7",
        'Aircraft,Pilot,Experience,Player,Status,\r"MiG‑15","Tern",7,Gold,active,\r',
        "Name,Player,Pilot,Aircraft,Missions,Experience,Replaces\n,Gold,Tern,MiG-15,2,7.0E+00,-",
        f"{HEADER}Communists,,,\nGold,Tern,MiG-15,7\nTotal,,,7\nLast updated 3 March\n* on leave",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(import_sheet, text):
    club, clean = import_sheet(text), import_sheet(f"{HEADER}Gold,Tern,MiG-15,7")
    assert (club.players, club.pilots) == (clean.players, clean.pilots)


def test_the_log_says_what_was_read_ignored_and_changed(import_sheet):
    rows = "Player,Pilot,Plane,Total kills,Notes\nBlue,Falcon,F-86,7,ok\nBlue,Łukasz,F-86\n"
    club = import_sheet(f"{rows}Gus,-,-,-\nUpdated 3 March".encode("cp1250"), encoding="cp1250")
    assert club.game.log()[-1].text == (
        "A roster of 2 players and 2 pilots is brought in. The text was read as cp1250. "
        "Columns read: “Plane” as Aircraft and “Total kills” as Kills. Columns ignored: “Notes”. "
        "Lines ignored: “Updated 3 March” (line 5). New players: Gus (guest). New pilots: Łukasz. "
        "Changed: Falcon's experience from 10 to 6 and Falcon's kills from 3 to 7. "
        "Players removed: Red and Guest. Pilots removed: Comet, Sokol and Berkut."
    )


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (
            f"Title\n\n{HEADER}Gold,Tern,F-86,7\n\nGold,Skua,Spitfire,7",
            "Line 6: There is no aircraft",
        ),
        (f"{HEADER}Gold,Tern,F-86,lots", "Line 2: Experience cannot be 'lots'"),
        (f"{HEADER}Gold,Tern,F-86,7\nGrey,tern,F-86,7", "Line 3: tern is in an earlier row"),
        (f"{HEADER}Gold,,F-86,7", "Line 2: Pilot is missing"),
        (f"{HEADER},Tern,F-86,7", "Line 2: Player is missing"),
        (f"{HEADER}Gold,Tern, the Bold,F-86,7", "Line 2 has more cells"),
        (HEADER + "".join(f"Gold,P{n},F-86,7\n" for n in range(5)), "Line 6: Gold has 4 active"),
        (HEADER + "Gold,,,\n" * 501, "at most 500 rows"),
        (HEADER, "no rows"),
        ("", "No header row"),
        (b"PK\x03\x04", "workbook"),
    ],
    ids=lambda each: str(each)[-24:],
)
def test_a_bad_sheet_is_named_by_line_and_nothing_is_imported(import_sheet, content, complaint):
    club = df.Campaign()
    before = everything(club.game)
    with pytest.raises(df.BadFile, match=complaint):
        import_sheet(content, club)
    assert everything(club.game) == before


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "=1+1", "+1", "-", "–", "N/A", "@x", "'=x", "'t Hart", 'a,"b";c', "007"]
)
def test_a_name_stays_text_and_comes_back_unchanged(import_sheet, tmp_path, name):
    club, path = df.Campaign(), tmp_path / "out.csv"
    club.edit_pilot("Falcon", name=name)
    club.edit_player("Guest", name=name)
    club.export_roster(path)
    cells = [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    again = import_sheet(path.read_bytes(), df.Campaign(roster="empty"))
    assert (again.pilots, again.players) == (club.pilots, club.players)


def test_pilots_who_have_flown_stay_in_the_records(import_sheet):
    club = briefed_sweep(at_a_table())
    club.enter_result({})
    import_sheet(f"{HEADER}Blue,falcon,Sabre,20", club)
    club.correct(1, {"U1": {"hits": 1}})
    assert (pilot(club, "falcon")["experience"], pilot(club, "Sokol")["status"]) == (21, "Retired")


def test_the_stored_sample_is_read_and_written_alike(import_sheet, tmp_path):
    import_sheet(SAMPLE.read_bytes()).export_roster(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8") == SAMPLE.read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MIG-15bis", "MiG-15"),
        ("F-86E Sabre", "F-86 Sabre"),
        ("F4U-4", "F4U Corsair"),
        ("Meteor F.8", "Meteor"),
        ("Yak-9P", "Yak-9"),
    ],
)
def test_a_version_of_a_type_is_that_type(typed, meant):
    club = df.Campaign(seed=1)
    club.add_pilot("Tern", "Blue", typed)
    assert club.pilots[-1]["aircraft"] == meant


@pytest.mark.parametrize("typed", ["MiG-17", "MiG-150", "F-8", "F-84F Thunderstreak"])
def test_another_type_is_not_taken_for_a_version(typed):
    with pytest.raises(df.DogfightError, match="There is no aircraft"):
        df.Campaign(seed=1).add_pilot("Tern", "Blue", typed)


def test_a_sheet_of_names_alone_keeps_what_pilots_have_earned(tmp_path):
    club = df.Campaign(seed=1, missions=0)
    club.set_up()
    club.enter_result({"Sokol": {"kills": 1}, "Falcon": {"condition": "destroyed", "fate": "KIA"}})
    path = tmp_path / "names.csv"
    path.write_text("Player,Pilot,Aircraft\nBlue,Falcon,F-86\nRed,Sokol,MiG-15\n")
    club.import_roster(path)
    records = [(each["experience"], each["kills"], each["status"]) for each in club.pilots[:2]]
    assert records == [(10, 3, "KIA"), (12, 4, "Active")]
