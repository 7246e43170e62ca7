//! Tables as people paste them, and files that `convert` writes.

use itertools::Itertools;

use crate::harness::{Outcome, run};

fn pasted(table: &str) -> String {
    format!("matrix = '''\n{table}\n'''\n")
}

fn convert(from: &str, text: &str, to: &str, flags: &[&str]) -> Outcome {
    run(&[&["convert", "-", "--from", from, "--to", to], flags].concat(), text)
}

/// Each player's labels, then player 1's payoffs by rows and the others' unless they are the opposite; and any warning.
#[track_caller]
fn read(from: &str, text: &str, flags: &[&str]) -> (String, String) {
    let outcome = convert(from, text, "profiles", flags);
    assert_eq!(outcome.code, 0, "{text}\n{}", outcome.stderr);
    let rows: Vec<Vec<&str>> = outcome.stdout.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let players = rows[0].len() / 2;
    let column = |place: usize| rows.iter().map(move |row| row[place]);
    let labels = (0..players).map(|player| column(player).unique().join("|")).join(" x ");
    let is_opposite = |row: &Vec<&str>| {
        row[2] == format!("-{}", row[3]) || row[3] == format!("-{}", row[2]) || row[2..] == ["0", "0"]
    };
    let shown = if players == 2 && rows.iter().all(is_opposite) { 1 } else { players };
    let payoffs = (players..players + shown).map(|place| column(place).join(" ")).join("; ");
    (format!("{labels}: {payoffs}"), outcome.stderr.split_whitespace().join(" "))
}

#[track_caller]
fn assert_read(tables: &[&str], sheets: &[&str], expected: &str) {
    let tables = tables.iter().map(|table| ("toml", pasted(table)));
    for (from, text) in tables.chain(sheets.iter().map(|sheet| ("csv", sheet.to_string()))) {
        assert_eq!(read(from, &text, &[]), (expected.to_owned(), String::new()), "{text}");
    }
}

#[test]
fn matrices_are_read_as_programs_print_them() {
    let tables = [
        "A = [7 -1; 2 5];",
        ">> A\n\nA =\n\n     7    -1\n     2     5",
        "ans =\n\n   1.0e+01 *\n\n    0.7000   -0.1000\n    0.2000    0.5000",
        "[[ 7. -1.]\n [ 2.  5.]]",
        "Out[2]: array([[ 7.e+00, -1.e+00],\n       [ 2.e+00,  5.e+00]], dtype=float32)",
        "import numpy as np\nA = np.array([[7, -1],\n              [2, 5]])",
        ">>> np.array([[7, -1],\n...           [2, 5]])",
        "[[Fraction(14, 2), -1], [np.int64(2), '5']]",
        "{{7, -1}, {2, 5}}",
        "2×2 Matrix{Int64}:\n 7  -1\n 2   5",
        "[ 7 -1]\n[ 2  5]",
        "[7, -1]\n[2, 5]",
        "⎡7  -1⎤\n⎢     ⎥\n⎣2  5 ⎦",
        "G = \\begin{bmatrix} 7 & -1 \\\\ 2 & 5 \\end{bmatrix}",
        "(a) \\[ \\left[ \\begin{array}{rr} 7 & -1 \\\\\n% 0 & 0 \\\\\n 2 & 5 \\end{array} \\right]. \\]",
        "Player 2\n7 -1\n2 5\nFigure 2",
        "| 7 | -1 |\n| 2 | 5 |\nMatching coins",
        "```\n7 -1\n2 5\n```",
    ];
    assert_read(
        &tables,
        &["7 -1\n2 5\n", "7,-1\n2,5\nTable 1. Gains, in coins\n", "$7,-$1\n$2.00,$5\n", "USD 7,-1 EUR\nUS$2,5 USD\n"],
        "1|2 x 1|2: 7 -1 2 5",
    );
    assert_read(&["Payoff matrix\n5 0 2\n1 4 3", "Payoffs to Rose\n5 0 2\n1 4 3"], &[], "1|2 x 1|2|3: 5 0 2 1 4 3");
}

#[test]
fn pairs_may_be_tuples_or_two_named_matrices() {
    let tables = [
        "[[(4, 1), (0, 2)], [(3, 0), (1, 5)]]",
        "{[4 1], [0 2]; [3 0], [1 5]}",
        "C =\n\n  2×2 cell array\n\n    {[4 1]}    {[0 2]}\n    {[3 0]}    {[1 5]}",
        "(array([[4, 0],\n       [3, 1]]), array([[1, 2],\n       [0, 5]]))",
        "([[4, 0], [3, 1]], [[1, 2], [0, 5]])",
        "([(4, 1), (0, 2)], [(3, 0), (1, 5)])",
        "A = [4 0; 3 1]\nB = [1 2; 0 5]",
        "Two matrices:\n\nRow player:\n[[4 0]\n [3 1]]\n\nColumn player:\n[[1 2]\n [0 5]]",
        "A=\\begin{pmatrix}4&0\\\\3&1\\end{pmatrix},\\quad B=\\begin{pmatrix}1&2\\\\0&5\\end{pmatrix}",
    ];
    assert_read(&tables, &[], "1|2 x 1|2: 4 0 3 1; 1 2 0 5");
}

#[test]
fn a_corner_or_a_rule_shows_that_numbers_are_labels() {
    let tables = [
        "Strategy  10  20\n30  7  -1\n40  2  5",
        "P1/P2 10 20\n30 7 -1\n40 2 5",
        "| Player 1 / Player 2 | 10 | 20 |\n|--|--|--|\n| 30 | 7 | -1 |\n| 40 | 2 | 5 |\nTable 1: gains",
        "| bid | 10 | 20 |\n|--|--|--|\n| **30** | 7 | -1 |\n| **40** | 2 | 5 |",
        " 0 | 10  20\n---+-------\n30 |  7  -1\n40 |  2   5",
        "\\begin{array}{c|cc} 0 & 10 & 20 \\\\ \\hline 30 & 7 & -1 \\\\ 40 & 2 & 5 \\end{array}",
        "\\begin{game}{2}{2}[Ann][Bo] \\> 10 \\> 20 \\\\ 30 \\> 7 \\> -1 \\\\ 40 \\> 2 \\> 5 \\end{game}",
        "\\bordermatrix{ & 10 & 20 \\cr 30 & 7 & -1 \\cr 40 & 2 & 5 }",
        "\\begin{array}{cc} & \\begin{matrix} 10 & 20 \\end{matrix} \\\\ \\begin{matrix} 30 \\\\ 40 \\end{matrix} &
         \\left(\\begin{array}{cc} 7 & -1 \\\\ 2 & 5 \\end{array}\\right) \\end{array}",
        "\\begin{tabular}{cc} & Bo \\\\ Ann &
         \\begin{tabular}{ccc} & 10 & 20 \\\\ 30 & 7 & -1 \\\\ 40 & 2 & 5 \\end{tabular} \\end{tabular}",
        ",10,20\n30,7,-1\n40,2,5",
    ];
    assert_read(&tables, &["Action,10,20\n30,7,-1\n40,2,5\n"], "30|40 x 10|20: 7 -1 2 5");
}

#[test]
fn a_doubtful_margin_is_named_and_labels_settles_it() {
    for (text, as_read, other, settled) in [
        ("bid,a,b\n5,7,1\n6,2,3", "1|2 x bid|a|b: 5 7 1 6 2 3", "both", "5|6 x a|b: 7 1 2 3"),
        ("bid,5,6\na,7,1\nb,2,3", "bid|a|b x 1|2: 5 6 7 1 2 3", "both", "a|b x 5|6: 7 1 2 3"),
        ("0,1\n7,1\n2,3", "1|2|3 x 1|2: 0 1 7 1 2 3", "columns", "1|2 x 0|1: 7 1 2 3"),
        ("10,20\n7,1\n2,3", "1|2|3 x 1|2: 10 20 7 1 2 3", "columns", "1|2 x 10|20: 7 1 2 3"),
        ("0,5,8\n5,7,1\n8,2,3", "1|2|3 x 1|2|3: 0 5 8 5 7 1 8 2 3", "both", "5|8 x 5|8: 7 1 2 3"),
        ("a,b,c\n5,7,1\n6x,2,3", "5|6x x b|c: 7 1 2 3", "columns", ""),
        ("Rose wins\n5 0 2\n1 4 3", "5|1 x Rose|wins: 0 2 4 3", "none", "1|2 x 1|2|3: 5 0 2 1 4 3"),
        ("| 5 | 6 |\n|-|-|\n| 7 | 1 |\n| 2 | 3 |", "1|2 x 5|6: 7 1 2 3", "none", "1|2|3 x 1|2: 5 6 7 1 2 3"),
    ] {
        let (from, text) = if text.contains(',') { ("csv", text.to_owned()) } else { ("toml", pasted(text)) };
        let (game, warning) = read(from, &text, &[]);
        assert_eq!(game, as_read);
        assert!(warning.contains(&format!("use --labels {other}")), "{text}\n{warning}");
        if !settled.is_empty() {
            assert_eq!(read(from, &text, &["--labels", other]), (settled.to_owned(), String::new()));
        }
    }
    let keyed = format!("labels = \"rows\"\n{}", pasted("5 7 1\n6 2 3"));
    assert_eq!(read("toml", &keyed, &[]).0, "5|6 x 1|2: 7 1 2 3");
    assert_eq!(read("toml", &keyed, &["--labels", "none"]).0, "1|2 x 1|2|3: 5 7 1 6 2 3");
}

#[test]
fn other_doubts_are_not_silent() {
    assert!(read("csv", "\"1,500\",\"2,250\"\n\"3,100\",\"4,200\"", &[]).1.contains("pairs"));
    assert!(read("toml", &pasted("3 0\n0 1\n\n1 0\n0 2"), &[]).1.contains("`A =`"));
    assert!(read("csv", "2 2\n\n3 0\n0 1\n\n1 0\n0 2", &[]).1.contains("--from lrs"));
    assert!(read("toml", &pasted("[[[3, 0], [0, 1]], [[1, 0], [0, 2]]]"), &[]).1.contains("innermost"));
    assert!(read("csv", "A,B,C,D\n1,1,3,1\n1,2,0,0\n2,1,0,0\n2,2,1,2", &[]).1.contains("--from profiles"));
    assert!(read("csv", "P2\\P1,a,b\nc,1;2,3;4\nd,5;6,7;8", &[]).1.contains("first payoff"));
}

#[test]
fn labels_and_payoffs_may_carry_signs_and_units() {
    assert_read(&["        6 months  R&D\n1 year  7  -1\nNo R&D  2  5"], &[], "1 year|No R&D x 6 months|R&D: 7 -1 2 5");
    assert_read(&["| | \\$5 | \\$9 |\n| \\$5 | \\$7 | -\\$1 |\n| \\$9 | 2 | 5 |"], &[], "$5|$9 x $5|$9: 7 -1 2 5");
    assert_read(&[], &["Fee,$5,$9\n$5,7,-1\n$9,2,5"], "$5|$9 x $5|$9: 7 -1 2 5");
    assert_read(&[], &["A\\B,a;b,c\na;b,7,-1\nc;d,2,5"], "a;b|c;d x a;b|c: 7 -1 2 5");
    assert_read(&["In/Fight  7  -1\nIn/Yield  2  5"], &[], "In/Fight|In/Yield x 1|2: 7 -1 2 5");
    let amounts = ["2,50 €;-1,00 €\n0,50 €;1500,00 €", "£2.50,-£1\n£0.5,\"£1,500\"", "250%,-100%\n50%,1500"];
    assert_read(&[], &amounts, "1|2 x 1|2: 5/2 -1 1/2 1500");
}

#[test]
fn a_third_player_chooses_the_table() {
    let tables = [
        "Cy: X\n   L  R\nT  1,2,3  4,5,6\n\nCy: Y\n   L  R\nT  7,8,9  0,1,2",
        "   L  R\nT  1,2,3  4,5,6\n   X\n\n   L  R\nT  7,8,9  0,1,2\n   Y",
        "   L        R            L        R\nT  1, 2, 3  4, 5, 6   T  7, 8, 9  0, 1, 2\n       X                 Y",
        "Player 3 plays X\n| | L | R |\n|-|-|-|\n| T | 1,2,3 | 4,5,6 |\n\nPlayer 3 plays Y\n| | L | R |\n| T | 7,8,9 | 0,1,2 |",
        "\\begin{game}{1}{2}[X] & L & R \\\\ T & 1,2,3 & 4,5,6 \\end{game}\n\
         \\begin{game}{1}{2}[Y] & L & R \\\\ T & 7,8,9 & 0,1,2 \\end{game}",
    ];
    assert_read(
        &tables,
        &["X,L,R\nT,1;2;3,4;5;6\n,,\nY,L,R\nT,7;8;9,0;1;2"],
        "T x L|R x X|Y: 1 7 4 0; 2 8 5 1; 3 9 6 2",
    );
}

#[test]
fn a_row_for_each_profile_may_come_in_any_order() {
    let sheets = [
        "Ann,Bo,u1,u2\nT,L,4,1\nB,R,1,5\nB,L,3,0\nT,R,0,2",
        "Ann,Bo,Bo's payoff,Ann's payoff,Remark\nT,L,1,4,seen\nT,R,2,0,\nB,L,0,3,\nB,R,5,1,",
        "s1,s2,u2,u1\nT,L,1,4\nT,R,2,0\nB,L,0,3\nB,R,5,1",
        "T,L,4,1\nT,R,0,2\nB,L,3,0\nB,R,1,5",
        ",a,b,x,y\n0,T,L,4,1\n1,T,R,0,2\n2,B,L,3,0\n3,B,R,1,5",
        "Ann;Ann's payoff;Bo;Bo's payoff\nT;4,0;L;1\nT;0;R;2\nB;3;L;0\nB;1;R;5",
    ];
    assert_read(
        &["s  t  payoffs\nT  L  4, 1\nT  R  0, 2\nB  L  3, 0\nB  R  1, 5"],
        &sheets,
        "T|B x L|R: 4 0 3 1; 1 2 0 5",
    );
}

#[test]
fn what_would_change_the_game_is_refused() {
    for (from, text, words) in [
        ("toml", pasted("A = \\frac12 \\begin{pmatrix} 4 & 1 \\\\ 2 & 3 \\end{pmatrix}"), "changes the matrix"),
        ("toml", pasted("\\begin{pmatrix} 4 & 1 \\\\ 2 & 3 \\end{pmatrix}^T"), "changes the matrix"),
        ("toml", pasted("0.\\overline{3} & 1 \\\\ 2 & 3"), "error"),
        ("toml", pasted("array([1, 2], [3, 4])"), "one list of rows"),
        ("toml", pasted("[[1 2 ... 9]\n [1 2 ... 9]]"), "in part"),
        ("toml", pasted("A =\n Columns 1 through 2\n 1 2\n Columns 3 through 4\n 3 4"), "columns at a time"),
        ("toml", pasted("A = [1 2; 3 4]\nB = [1 2; 3 4]\nC = [1 2; 3 4]"), "second table"),
        ("toml", pasted("Player 1: X\n1,2,3  4,5,6\nPlayer 1: Y\n1,2,3  4,5,6"), "only the third"),
        ("toml", pasted("X  L  R\nT  1,2,3  4,5,6\nY  R  L\nT  1,2,3  4,5,6"), "differs"),
        ("toml", "labels = \"both\"\nmatrix = [[1, 2], [3, 4]]".into(), "only payoffs"),
        ("toml", "actions = {0, 2, ..., 8}\npayoff = \"me\"".into(), "actions = \"0..8 by 2\""),
        ("toml", "actions = {Up, 1}\npayoff = \"me\"".into(), "actions = [\"Up\", 1]"),
        ("toml", "actions = [0]\nplayers = 3\npayoff = [1, 2]".into(), "list of payoffs"),
        ("csv", "a,b,u1,u2\nT,L,4,1\nT,R,0,2\nB,L,3,0".into(), "(B, R) has no row"),
        ("profiles", "a,b,u1,u2\n1,1,4,1\n1,1,0,2".into(), "already has a row"),
    ] {
        let outcome = convert(from, &text, "toml", &[]);
        assert!(outcome.code == 2 && outcome.stderr.contains(words), "{text}\n{outcome:?}");
    }
}

#[test]
fn the_result_says_what_was_read() {
    let said = |text: &str| run(&["solve", "-"], &pasted(text)).stdout.split_whitespace().join(" ");
    assert!(said("L C R\nT 1 2 3").contains("The table is 1 x 3: the rows are T; the columns are L, C, R."));
    assert!(said("[[[1, 2]], [[3, 4]]]").contains("The table is 2 x 1, with no labels."));
    assert!(said("1 2\n3 4\nSource: a guess").contains("from line 4 on was not read"));
}

#[test]
fn converting_keeps_names_labels_and_line_breaks() {
    let game = "description = \"\"\"one\ntwo \\\\\"\"\"\nplayers = [\"1\", \"a\\\\b\"]\n\
                actions = [\"x;y\", \"p|q\", \"6 months\", \"=1\"]\npayoff = [\"if me = other then 1/3 else 0\", \"-2\"]";
    let direct = convert("toml", game, "toml", &[]).stdout;
    assert!(direct.contains("one\ntwo"));
    for format in ["toml", "nfg", "csv", "profiles"] {
        let back = convert(format, &convert("toml", game, format, &[]).stdout, "toml", &[]).stdout;
        assert_eq!(back.split_once("matrix").unwrap().1, direct.split_once("matrix").unwrap().1, "{format}");
        assert_eq!(back.contains("one\ntwo"), matches!(format, "toml" | "nfg"));
    }
}

#[test]
fn converting_minds_what_other_programs_accept() {
    let nfg = convert("toml", "actions = [\" a  b \", \"a b\", 'c\\']\npayoff = 0", "nfg", &[]).stdout;
    assert!(nfg.contains("{ \"a b\" \"a b #2\" \"c\" }"), "{nfg}");
    let warning = |payoff: &str| convert("toml", &format!("matrix = [[\"{payoff}\"]]"), "lrs", &[]).stderr;
    assert!(warning("1/2^63").contains("lrsnash"));
    assert_eq!(warning("2^63 - 1"), "");
}

#[test]
fn a_plot_with_too_many_marks_is_refused_before_the_table_is_made() {
    let outcome = run(&["plot", "-"], "actions = \"1..7000\"\npayoff = \"if other = 7000 then 1/0 else 0\"");
    assert!(outcome.code == 3 && outcome.stderr.contains("best responses"), "{outcome:?}");
}

#[test]
fn captions_give_the_actions_of_any_number_of_later_players() {
    let table = |(caption, own): (&str, u8)| format!("{caption}\n   L        R\nT  {own},0,0,0  0,0,0,{own}\n");
    let tables = [("C = a, D = x", 1), ("C = b, D = x", 3), ("C = a, D = y", 2), ("C = b, D = y", 4)].map(table);
    let zeros = "0 0 0 0 0 0 0 0";
    let expected = format!("T x L|R x a|b x x|y: 1 2 3 4 0 0 0 0; {zeros}; {zeros}; 0 0 0 0 1 2 3 4");
    assert_read(&[&tables.concat()], &[], &expected);
    let outcome = convert("toml", &pasted(&tables[..3].concat()), "toml", &[]);
    assert!(outcome.code == 2 && outcome.stderr.contains("each choice of the last 2 once"), "{outcome:?}");
}

#[test]
fn a_spreadsheets_columns_may_be_out_of_order() {
    let sheets = ["R,L,P1\\P2\n1,2,Top\n3,4,Low\n", "P1\\P2,R,L,Remarks\nTop,1,2,checked\nLow,3,4,checked\n"];
    assert_read(&[], &sheets, "Top|Low x R|L: 1 2 3 4");
    let (_, warning) = read("csv", "Ann,Bo,u2,u1\nT,L,1,2\nT,R,3,4\nB,L,5,6\nB,R,7,8\n", &[]);
    assert!(warning.contains("\"u2\" were given to \"Ann\""), "{warning}");
}

#[test]
fn the_tables_of_a_keyed_matrix_share_one_note() {
    let game = "[[player]]\ntypes = ['a', 'b']\n[[player]]\n[matrix]\n\
        a = '''\n   L    R\nT  1,2  3,4\n'''\nb = '''\n   L    R\nU  1,2  3,4\nD  5,6  7,8\n'''";
    let text = run(&["solve", "-"], game).stdout;
    assert!(
        text.starts_with("The 2 tables are 1 x 2 or 2 x 2: the rows are T, U, D; the columns are L, R.\n"),
        "{text}"
    );
}
