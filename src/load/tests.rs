use super::*;
use crate::diagnostic::ErrorKind;
use crate::input::{decode, source};
use crate::limits::Limits;
use crate::strategic::finite::engine::{Payoff, Player};

fn load(name: &str, text: &str) -> Result<Loaded> {
    game(
        &source(name, text, &Limits::default())?,
        &Options::default(),
        &Budget::default().with_quota(Budget::SECOND / 20),
    )
}

/// Each player's labels and payoffs, on one line.
fn summary(name: &str, text: &str) -> String {
    let game = load(name, text).unwrap_or_else(|error| panic!("{text}\n{error}")).finite();
    let player = |player: &Player| {
        let Payoff::Table(table) = &player.payoff else { panic!("{text}") };
        let labels: Vec<_> = player.actions.iter().map(ToString::to_string).collect();
        let payoffs: Vec<_> = table.transpose().iter().map(ToString::to_string).collect();
        format!("{}: {}", labels.join("|"), payoffs.join(" "))
    };
    game.players.iter().map(player).collect::<Vec<_>>().join("; ")
}

fn pasted(table: &str) -> String {
    format!("matrix = '''\n{table}\n'''\n")
}

const PAIRS: &str = "Up|Down: 5/2 -1 0 1; Left|Right: 1 0 0 2";
const ZERO_SUM: &str = "Up|Down: 5/2 -1 0 1; Left|Right: -5/2 1 0 -1";

const PASTED_PAIRS: [&str; 16] = [
    "      Left    Right\nUp    2.5, 1  -1, 0\nDown  0, 0    1, 2",
    "Left Right\nUp 5/2,1 -1,0\nDown 0,0 1,2",
    "1\\2 Left Right\nUp (5/2, 1) (−1, 0)\n\nDown (0, 0) (1*, 2*)",
    "Row  Left  Right\nUp  2 + 1/2 , 1  -1 , 0\nDown  0 , 0  1 , 2",
    "\tLeft\tRight\nUp\t2.5, 1\t-1, 0\nDown\t0, 0\t1, 2",
    "\t\tLeft\t\tRight\nUp\t\t2.5, 1\t-1, 0\nDown\t0, 0\t\t1, 2",
    "　　Left　Right\nUp　（２．５，１）　（－１，０）\nDown　（０，０）　（１，２）",
    "| | Left | Right |\n|---|:-:|:-:|\n| **Up** | **2.5**, **1** | $-1, 0$ |\n| **Down** | 0, 0 | 1, 2 |",
    "     | Left  | Right\n-----+-------+------\nUp   | 2.5,1 | -1,0\nDown | 0,0   | 1,2",
    "┌──────┬───────┐\n│      │ Left │ Right │\n│ Up │ 2.5,1 │ -1,0 │\n│ Down │ 0,0 │ 1,2 │\n└──────┴───────┘",
    "\\begin{array}{c|cc}\n & \\text{Left} & \\text{Right} \\\\ \\hline\nUp & \\underline{\\tfrac52}, 1^* & -1, 0 \\\\[2pt]\nDown & \\left(0,\\,0\\right) & 1, 2\n\\end{array}",
    "& & \\multicolumn{2}{c}{Player 2} \\\\\n& & Left & Right \\\\ \\cline{3-4}\n\\multirow{2}{*}{Player 1} & Up & $2.5,1$ & $-1,0$ \\\\\n& Down & $0,0$ & $1,2$ \\\\",
    "          Player 2\n      Left    Right\nUp    2.5, 1  -1, 0\nDown  0, 0    1, 2",
    "                  Player 2\n                Left    Right\nPlayer 1  Up    2.5, 1  -1, 0\n          Down  0, 0    1, 2",
    "             Left    Right\n       Up    2.5, 1  -1, 0\nAnn\n       Down  0, 0    1, 2",
    "| | Left | Right |\n| Up | <u>2.5</u>, <u>1</u> | -1, 0 |\n| Down | 0, 0 | <b>1, 2</b> |",
];

const SPREADSHEETS: [&str; 13] = [
    "```csv\n,Left,Right\nUp,2.5;1,-1;0\nDown,0;0,1;2\n```\n",
    "Left,Right,\n2.5;1,-1;0,Up\n0;0,1;2,Down\n",
    ",Left,Right,Remarks\nUp,2.5;1,-1;0,checked\nDown,0;0,1;2,\n",
    ",Left,Right,Total\nUp,2.5;1,-1;0,1.5;1\nDown,0;0,1;2,1;2\nTotal,2.5;1,0;2,2.5;3\n",
    ",Left,Right\nUp,\"2.5, 1\",\"-1, 0\"\nDown,\"0, 0\",\"1, 2\"\n",
    "\u{FEFF}Problem 3,,\r\n,,\r\n,Left,Right\r\nUp,\"2.5, 1\",\"-1, 0\"\r\n\r\nDown,\"0, 0\",\"1, 2\"\r\n,,\r\n",
    "Week 3\nExported,2026-01-05\n\n,Left,Right\nUp,\"2.5,1\",\"-1,0\"\nDown,\"0,0\",\"1,2\"\n\nSource: notes",
    "sep=;\n;Left;Right\nUp;\"2,5; 1\";\"-1; 0\"\nDown;\"0; 0\";\"1; 2\"\n",
    ";Left;Right\nUp;2,5, 1;-1, 0\nDown;0, 0;1, 2\n",
    "\tLeft\tRight\nUp\t2.5,1\t-1,0\nDown\t0,0\t1,2\n",
    " , Left, Right\nUp, \"2.5, 1\", \"-1, 0\"\nDown, \"0, 0\", \"1, 2\"\n",
    ",,Left,Right,\n,Up,2.5;1,-1;0,\n,Down,0;0,1;2,\n",
    ",Left,,Right,\nUp,2.5,1,-1,0\nDown,0,0,1,2\n",
];

const NFG: [&str; 2] = [
    "NFG 1 R \"\" { \"A\" \"B\" } { { \"Up\" \"Down\" } { \"Left\" \"Right\" } }\n25e-1 +1 0 0 -1 0 1 4/2",
    "NFG 1 D \"a \\\"b\\\"\" { \"A\" \"B\" }\n{ { \"Up\" \"Down\" }\n{ \"Left\" \"Right\" } } \"note\"\n{ { \"\" 1, 2 } { \"x\" 2.5, 1 } { \"\" -1 0 } }\n2 0 3 1",
];

#[test]
fn every_way_to_write_a_matrix_gives_the_same_game() {
    for table in PASTED_PAIRS {
        assert_eq!(summary("game.toml", &pasted(table)), PAIRS, "{table}");
    }
    for file in SPREADSHEETS {
        assert_eq!(summary("game.csv", file), PAIRS, "{file}");
    }
    for file in NFG {
        assert_eq!(summary("game.nfg", file), PAIRS, "{file}");
    }
}

#[test]
fn arrays_and_lrsnash_files_get_numbered_labels() {
    let files = [
        ("game.toml", "matrix = [[[2.5, 1], [-1, 0]], [[0, 0], [1, \"2k\"]]]\n[parameters]\nk = 1"),
        ("game.toml", "matrix = [[\"5/2, 1\", \"-1, 0\"], [\"0, 0\", \"1, 2\"]]"),
        ("game.toml", "matrix ＝ ［［［２.５，1］，[−1,\u{A0}0]], [[0, 0], [1, 2]]]"),
        ("game.toml", "[[player]]\nmatrix = [[2.5, -1], [0, 1]]\n[[player]]\nmatrix = '''\n1 0\n0 2'''"),
        ("game.toml", &pasted("2.5,1 -1,0\n0,0 1,2")),
        ("game.lrs", "2 2\n\n2.5 -1\n0 1\n\n1 0\n0 2\n"),
    ];
    for (name, text) in files {
        assert_eq!(summary(name, text), "1|2: 5/2 -1 0 1; 1|2: 1 0 0 2", "{text}");
    }
}

#[test]
fn single_numbers_are_zero_sum_or_symmetric() {
    assert_eq!(summary("game.toml", &pasted("Left Right\nUp  2.5 -1\nDown  0 1")), ZERO_SUM);
    assert_eq!(summary("game.tsv", "\tLeft\tRight\nUp\t2,5\t-1\nDown\t0\t1"), ZERO_SUM);
    assert_eq!(summary("game.csv", ";Left;Right\nUp;2,5;-1\nDown;0;1"), ZERO_SUM);
    assert_eq!(summary("game.csv", "L,,R\n1,T,2\n3,B,4"), "T|B: 1 2 3 4; L|R: -1 -2 -3 -4");
    assert_eq!(summary("game.toml", "symmetric = true\nmatrix = [[1, 2], [3, 4]]"), "1|2: 1 2 3 4; 1|2: 1 3 2 4");
    assert!(load("game.csv", "1,2\n3,4").unwrap().about.notes[1].contains("zero-sum"));
}

#[test]
fn labels_may_be_numbers_phrases_or_the_names_of_parameters() {
    let cases = [
        (pasted("    0    5\n0   1,1  2,2\n5   3,3  4,4"), "0|5: 1 2 3 4; 0|5: 1 2 3 4"),
        (pasted("    0  5\n0   1  2\n5   3  4"), "0|5: 1 2 3 4; 0|5: -1 -2 -3 -4"),
        (pasted("  Go on  Stop\nPlan 1  1  2\nPlan 2  3  4"), "Plan 1|Plan 2: 1 2 3 4; Go on|Stop: -1 -2 -3 -4"),
        (pasted("  L  R\nT  R,R  0,T\nB  T,0  1,1") + "[parameters]\nT = 5\nR = 3", "T|B: 3 0 5 1; L|R: 3 5 0 1"),
        (pasted("Up 1,2 3,4"), "Up: 1 3; 1|2: 2 4"),
        (pasted("   Only\nUp  1,2\nDown  3,4"), "Up|Down: 1 3; Only: 2 4"),
    ];
    for (text, expected) in cases {
        assert_eq!(summary("game.toml", &text), expected, "{text}");
    }
}

#[test]
fn three_players_agree_between_toml_and_nfg() {
    let toml = "matrix = [[[[1, 2, 3], [4, 5, 6]]], [[[7, 8, 9], [10, 11, 12]]]]";
    let nfg = "NFG 1 R \"\" { \"\" \"\" \"\" } { 2 1 2 } 1 2 3 7 8 9 4 5 6 10 11 12";
    assert_eq!(summary("game.toml", toml), "1|2: 1 4 7 10; 1: 2 5 8 11; 1|2: 3 6 9 12");
    assert_eq!(summary("game.nfg", nfg), summary("game.toml", toml));
}

#[test]
fn doubtful_tables_are_refused_with_the_cause() {
    let cases = [
        (";L;R\nU;2,1;0,0\nD;0,0;1,2", "ambiguous", 2),
        (";L;R\nU;1,500;0\nD;0;1", "ambiguous", 2),
        (";L;R\nU;750;2.000\nD;0;1", "thousands", 2),
        ("\tL\tR\nU\t2,5\t1\nD\t0\t1.500", "thousands", 3),
        (",L,R\nU,2,1,0,0\nD,0,0,1,2", "quote a pair", 1),
        (",L,R\nU,1,2\nD,3", "ragged", 3),
        ("1,2,3\n4,5\n6,7,8", "ragged", 2),
        ("1,2\n3,4,5\n6,7,8", "ragged", 2),
        (",L,R\nU,1,2\nM\nD,3,4", "ragged", 3),
        (",L,C,R\nU,1,,2\nD,3,4,5", "missing", 2),
        (",L,R\nU,\"1, 1\",2\nD,\"3, 3\",\"4, 4\"", "number of payoffs", 2),
        (",L,R\nU,1/2/2026,2\nD,3,4", "date", 2),
        (",L,L\nU,1,2\nD,3,4", "twice", 1),
        ("Firm,1,2\nUp,3,4\nDown,5,6", "ambiguous", 1),
        ("1,2\n3x,4", "found `3x`", 2),
        ("1,2\n(3),4", "a loss", 2),
        (",L,R\nU,1,x\nD,3,y", "found `x`", 2),
    ];
    for (text, words, line) in cases {
        let error = load("game.csv", text).expect_err(text);
        assert!(error.to_string().contains(words) && error.line() == Some(line), "{text}\n{error}");
    }
}

#[test]
fn names_beside_and_above_a_table_are_the_players() {
    let table = pasted("        Firm B\n        L    R\nAnn  T  1,2  3,4\n     B  5,6  7,8");
    let game = load("game.toml", &table).unwrap().finite();
    assert_eq!([&game.players[0].name, &game.players[1].name], ["Ann", "Firm B"]);
}

#[test]
fn rows_with_commas_are_not_taken_for_a_column_of_pairs() {
    for (table, words) in [("1, -1\n-1, 1", "ambiguous"), ("(1, -1)\n(-1, 1)", "ambiguous")] {
        assert!(load("game.toml", &pasted(table)).unwrap_err().to_string().contains(words), "{table}");
    }
}

#[test]
fn encodings_go_by_mark_then_utf8_then_flag() {
    let decoded =
        |bytes: &[u8], fallback| decode("f", bytes, fallback, &Limits::default()).map(|span| span.text().to_owned());
    let gbk = Some(encoding_rs::GBK);
    assert_eq!(decoded(b"\xFF\xFEa\0\r\0\n\0", gbk).unwrap(), "a\n");
    assert_eq!(decoded("左".as_bytes(), gbk).unwrap(), "左");
    assert_eq!(decoded(b"\xD7\xF3", gbk).unwrap(), "左");
    assert!(decoded(b"a\n\xD7\xF3", None).unwrap_err().to_string().starts_with("f:2: this is not valid UTF-8"));
}

#[test]
fn errors_point_inside_escaped_and_long_strings() {
    for payoff in ["\"me \\u2212 \\toops\"", "\"\"\"\nme + \\\n   oops\n\"\"\"", "'''\nme\n+ oops'''"] {
        let error = load("game.toml", &format!("actions = \"0..1\"\npayoff = {payoff}")).unwrap_err();
        assert_eq!(error.span().unwrap().text(), "oops", "{payoff}");
    }
}

const OTHER_STYLES: [&str; 6] = [
    ">> A\nA =\n 1.0e+03 *\n 1 2\n 3 4\nB = np.array([[Fraction(1, 2), 2.],\n [3, 4]], dtype=float)",
    "{[3,1],[0,0];\n [0,0],[1,2]}\nTable 1: a note",
    "Cy: X\n   L  R\nT  1,2,3  4,5,6\n\nCy: Y\n   L  R\nT  7,8,9  0,1,2",
    "   L  R     L  R\nT  1,2,3  4,5,6   T  7,8,9  0,1,2\n   X      Y",
    "M = \\bordermatrix{ & a \\cr b & 1 } % c\nN = \\begin{game}{1}{1}[A][B] \\> a \\\\ b \\> 2 \\end{game}",
    " 0 | 10  20\n---+-------\n30 |  7  -1\n40 |  2   5",
];

fn mutated(random: &mut fastrand::Rng, text: &str) -> String {
    const PIECES: [&str; 30] = [
        "\"",
        "'",
        "'''",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        ",",
        ";",
        "\n",
        "\t",
        "  ",
        "\\",
        "\\\\",
        "&",
        "|",
        "$",
        "=",
        "-",
        "/",
        "..",
        "0",
        "9999999999999999999999",
        "^",
        "α",
        "，",
        "*",
        "\\frac",
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=chars.len());
        let end = (start + random.choice([0, 0, 1, 1, 3, 40]).unwrap()).min(chars.len());
        let piece = if random.bool() { random.choice(PIECES).unwrap() } else { "" };
        chars.splice(start..end, piece.chars());
    }
    chars.into_iter().collect()
}

#[test]
fn mutated_files_load_or_fail_with_a_place() {
    let games = crate::examples::Example::all();
    let without_comments =
        |text: &str| text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
    let mut seeds: Vec<_> = games.map(|game| ("game.toml", without_comments(game.text))).collect();
    seeds.extend(PASTED_PAIRS.map(|table| ("game.toml", pasted(table))));
    seeds.extend(SPREADSHEETS.map(|file| ("game.csv", file.to_owned())));
    seeds.extend(NFG.map(|file| ("game.nfg", file.to_owned())));
    seeds.extend(OTHER_STYLES.map(|table| ("game.toml", pasted(table))));
    seeds.push(("game.csv", "a,b,u1,u2\nT,L,$4,1\nT,R,0,2%\nB,L,3,0\nB,R,1,5".into()));
    seeds.push(("game.lrs", "2 1\n1 2/3\n-3 4".into()));
    let mut random = fastrand::Rng::with_seed(7);
    for (name, seed) in &seeds {
        for _ in 0..300 {
            let text = mutated(&mut random, seed);
            let outcome = std::panic::catch_unwind(|| {
                load(name, &text).err().map(|error| (crate::document::error::draw(&error, false), error))
            });
            if let Some((drawn, error)) = outcome.unwrap_or_else(|_| panic!("{name} panics on:\n{text}")) {
                assert!(drawn.contains(name) || error.kind() == ErrorKind::Limit, "{text}\n{drawn}");
            }
        }
    }
}
