"""Making games, and reading their results."""

from decimal import Decimal
from fractions import Fraction

import nashmex
import numpy
import pandas
import pytest
import sympy
from nashmex import Game, InputError

BATTLE = [[2, 0], [0, 1]], [[1, 0], [0, 2]]


@pytest.mark.parametrize(
    "tenth", [0.1, numpy.float32(0.1), numpy.float64(0.1), Decimal("0.1"), Fraction(1, 10), "1/10"]
)
def test_every_kind_of_number_is_exact(tenth):
    assert Game([[tenth]]).solve().pure[0].payoffs == (Fraction(1, 10), Fraction(-1, 10))


def test_huge_numbers_survive():
    assert Game([[10**5000]]).solve().value == 10**5000


@pytest.mark.parametrize("wrap", [numpy.array, numpy.asmatrix, pandas.DataFrame, lambda a: numpy.array(a, "uint8")])
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_arrays_give_the_game_of_the_lists(wrap):
    assert Game(*map(wrap, BATTLE)).solve() == Game(*BATTLE).solve()


def test_a_function_gives_the_game_of_its_arrays():
    arrays = numpy.random.default_rng(1).integers(0, 9, (3, 2, 3, 2))
    actions = [range(2), range(3), range(2)]
    by_function = Game.from_function(lambda *profile: arrays[(slice(None), *profile)], actions)
    assert by_function.table() == Game.from_arrays(*arrays, actions=actions).table()


@pytest.mark.parametrize(
    "make",
    [
        lambda: Game(),
        lambda: Game([]),
        lambda: Game([[1, 2], [3]]),
        lambda: Game([[1, [2]]]),
        lambda: Game([[1, 2]], [[1], [2]]),
        lambda: Game([[1]], [[1]], [[1]]),
        lambda: Game([[float("nan")]]),
        lambda: Game([[None]]),
        lambda: Game([[1]], actions=[["a", "b"], ["c"]]),
        lambda: Game([[1]], players=["Ann"]),
        lambda: Game.from_function(lambda a, b: 1, [[1], [1]]),
        lambda: Game.from_function(lambda a, b: (1, 1), [1, 2]),
        lambda: Game.example("cournot", c3=1),
        lambda: Game([[1]]).solve("all"),
        lambda: Game([[1]]).solve(time_limit=0),
        lambda: Game([[1]]).solve(leader=0),
        lambda: Game([[1]]).check("equilibrium = ["),
    ],
)
def test_bad_input_is_refused(make):
    with pytest.raises(InputError):
        make()


def test_an_error_is_drawn_with_its_line():
    with pytest.raises(InputError, match="did you mean `matrix`") as caught:
        Game.from_toml("title = 'T'\nmatirx = 1")
    assert caught.value.line == 2 and "^^^^^^" in str(caught.value)


def test_labels_stay_text_and_probabilities_are_fractions():
    result = Game(*BATTLE).solve()
    assert result.pure[0].profile == ("1", "1") and result.players[0].actions == ("1", "2")
    third = Fraction(1, 3)
    assert ((2 * third, third), (third, 2 * third)) in [found.profile for found in result.mixed]


def test_every_equilibrium_satisfies_the_definition():
    for seed in range(30):
        a, b = numpy.random.default_rng(seed).integers(0, 4, (2, 3, 4))
        found = list(Game(a, b).support_enumeration())
        assert found and all(x @ a @ y == max(a @ y) and x @ b @ y == max(x @ b) for x, y in found)


def test_formulas_reach_sympy():
    a, beta, lam = sympy.symbols("a beta lambda")
    for text, expected in [
        ("-a^2/2 + sqrt(beta)*lambda", -(a**2) / 2 + sympy.sqrt(beta) * lam),
        ("0 <= a < 1", sympy.Le(0, a) & (a < 1)),
        ("if a > 0 then a^(1/3) else max(0, a)", sympy.Piecewise((sympy.cbrt(a), a > 0), (sympy.Max(0, a), True))),
        ("root(a^5 - a - 1, 1, 2)", sympy.CRootOf(a**5 - a - 1, 0)),
    ]:
        assert nashmex.Formula(text).to_sympy() == expected, text


def test_a_data_frame_has_exact_numbers():
    frame = Game(*BATTLE).solve().to_pandas()
    assert frame.groupby(["equilibrium", "player"])["probability"].sum().eq(1).all()
    assert Fraction(1, 3) in set(frame["probability"]) and frame.attrs["complete"]


def test_users_text_stays_text_in_a_notebook():
    for game in [Game([[1]], title="<script>"), Game.from_toml("title = '<script>'\nmatrix = [[1]]")]:
        assert "<script>" not in game._repr_html_() + game.solve()._repr_html_()


def test_a_class_is_graded(tmp_path):
    (tmp_path / "battle.toml").write_text(Game(*BATTLE).convert("toml"))
    text = "format = 1\n[[problem]]\nname = 'battle'\ngame = 'battle.toml'\nask = { equilibrium = 2 }"
    assignment = nashmex.Assignment.from_toml(text, tmp_path)
    sheets = tmp_path / "sheets"
    sheets.mkdir()
    (sheets / "ann.toml").write_text(assignment.answer_key().sheet)
    (sheets / "bob.txt").write_text("[battle]\nequilibrium = (1, 2)")
    (sheets / "cy.toml").write_bytes(b"\xff\xff")
    (sheets / "di.pdf").write_bytes(b"")
    book = assignment.grade(sheets)
    assert [sheet.score for sheet in book.sheets] == [2, 0, 0] and len(book.ungraded) == 1
    assert "wrong" in book.feedback()["bob"]


def test_either_side_may_start_a_partizan_game():
    turn = Game.from_toml("rules = 'domineering'\nboards = ['2x1']").play()
    assert (turn.winner(), turn.with_other_mover().winner()) == ("first", "second")


def test_best_play_wins_nim():
    turn = Game.from_toml("rules = 'nim'\nheaps = [2, 5, 4]").play()
    assert len(turn.moves()) == 11 and turn.best_move().play().winner() == "second"
    with pytest.raises(InputError):
        turn.play("1: 9")
