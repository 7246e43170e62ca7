use nashmex::{Assignment, Budget, CheckOptions, Error, Game, Number, Sheet, Verdict};

const BATTLE: &str = "matrix = [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]";

#[test]
fn one_checker_judges_many_sheets() {
    let game = Game::from_toml(BATTLE).unwrap();
    let checker = game.checker(&Budget::default()).unwrap();
    let sheets = [
        Sheet::new("ann", "student = 'Ann'\nequilibrium = [1, 1]"),
        Sheet::from_claims("bob", ["equilibrium = [", "equilibrium = [1, 2]"]),
        Sheet::unreadable("cy", Error::input("lost")),
    ];
    let marked = checker.check(&sheets, &CheckOptions::default());
    let [ann, bob, cy] = &marked.sheets[..] else { panic!() };
    assert_eq!((ann.student.as_deref(), ann.claims[0].verdict), (Some("Ann"), Verdict::Correct));
    assert_eq!((bob.errors[0].file(), bob.claims[0].verdict), (Some("bob"), Verdict::Wrong));
    assert!(bob.claims[0].deviation.is_some() && !marked.passes);
    assert_eq!(cy.errors[0].message(), "lost");

    let mut options = CheckOptions::default();
    options.hint = true;
    assert_eq!(checker.check(&sheets[1..2], &options).sheets[0].claims[0].deviation, None);
}

#[test]
fn a_class_is_graded_without_a_disk() {
    let text = "format = 1
        [[problem]]
        name = 'battle'
        game = 'battle.toml'
        ask = { equilibrium = '1/2', pure_equilibria = 2 }";
    let budget = &Budget::default();
    let assignment = Assignment::load("hw", text, |path| Ok((path.into(), BATTLE.into())), budget).unwrap();
    let sheets = [
        Sheet::new("key.toml", assignment.answer_key(budget).unwrap()),
        Sheet::new("half.toml", "[battle]\nequilibrium = [2, 2]"),
        Sheet::new("blank.toml", assignment.blank_sheet(budget).unwrap()),
    ];
    let book = assignment.grade(&sheets, &CheckOptions::default(), budget).unwrap();
    let graded = book.sheets();
    let scores: Vec<Number> = graded.iter().map(|sheet| sheet.score.clone()).collect();
    assert_eq!(scores, [book.points(), "1/2".parse().unwrap(), 0.into()]);
    assert!(graded[1].marks[1].judgement.is_none() && graded[1].feedback.contains("0.5 of 2.5"));

    let error = Assignment::load("hw", text, |_| Err(Error::input("gone")), budget).unwrap_err();
    assert_eq!(error.to_string(), "hw:4: gone");
}
