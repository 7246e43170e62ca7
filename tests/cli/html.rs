//! The HTML format.

use nashmex::{Budget, Example, Format, Game, SolveOptions};

fn solved(game: &str, format: Format) -> String {
    let mut options = SolveOptions::default();
    options.explain = true;
    Game::from_toml(game).unwrap().solve(&options, &Budget::default()).unwrap().render(format)
}

fn example(name: &str) -> String {
    solved(Example::named(name).unwrap().text, Format::Html)
}

#[test]
fn a_page_has_a_title_real_tables_and_mathml() {
    let page = example("bach-or-stravinsky");
    assert!(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
    assert!(page.contains("<title>Bach or Stravinsky"), "{page}");
    assert!(page.contains(r#"<th scope="col" class="centre">Stravinsky</th>"#), "{page}");
    assert!(page.contains(r#"<th scope="row" class="ruled">Bach</th>"#), "{page}");
    assert!(page.contains("<mfrac><mn>2</mn><mn>3</mn></mfrac>"), "{page}");
}

#[test]
fn greek_letters_and_indices_are_typeset() {
    let page = example("cournot-regimes");
    assert!(page.contains("<mi>α</mi>") && page.contains("<msub><mi>c</mi><mn>1</mn></msub>"), "{page}");
}

#[test]
fn every_element_is_closed_in_order() {
    for name in ["prisoners-dilemma", "cournot-regimes", "inspection", "nim", "wythoff"] {
        let page = example(name);
        let mut open = Vec::new();
        for tag in page.split('<').skip(1).map(|rest| rest.split([' ', '>']).next().unwrap()) {
            match tag.strip_prefix('/') {
                Some(closed) => assert_eq!(open.pop(), Some(closed), "{name}"),
                None if ["!doctype", "meta"].contains(&tag) => {}
                None => open.push(tag),
            }
        }
        assert!(open.is_empty(), "{name}");
    }
}

#[test]
fn users_text_is_never_markup() {
    let game = r#"
        title = "</title><script>x</script>"
        players = ["<img src=x>", "A &amp; B"]
        actions = ["<u>坦白", "</table>"]
        matrix = [[[2, 1], [0, 0]], [[0, 0], [1, 2]]]
    "#;
    let page = solved(game, Format::Html);
    for markup in ["<script", "<img", "<u>", "A &amp; B"] {
        assert!(!page.contains(markup), "{markup}");
    }
    assert!(page.contains("&lt;u&gt;坦白") && page.contains("&lt;/table&gt;"));
}

#[test]
fn a_fragment_is_the_body_of_the_page() {
    let game = Example::named("nim").unwrap().text;
    let fragment = solved(game, Format::HtmlFragment);
    assert!(fragment.starts_with("<div class=\"nashmex\">"));
    assert!(solved(game, Format::Html).contains(&format!("<body>\n{fragment}</body>")));
}

#[test]
fn a_full_stop_stays_with_its_formula() {
    let page = example("cournot");
    assert!(page.contains("</math>.</span>"), "{page}");
}
