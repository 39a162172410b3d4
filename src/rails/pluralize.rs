//! English plurals.

use std::sync::LazyLock;

const UNCOUNTABLE: &str = "equipment information rice money species series fish sheep jeans police";

/// Rules of the form `stem-singular>plural`, tried in order. One applies to a word that ends in its stem
/// and singular ending, in any case; `^` asks that they be the whole word. The stem keeps its case.
const RULES: &str = concat!(
    // Additions to Rails, which says "humen", "foots", "tooths", "leafs" and "criterions".
    "h-uman>umans f-oot>eet f-eet>eet t-ooth>eeth t-eeth>eeth l-eaf>eaves c-riterion>riteria ",
    // Irregular words, also at the end of a compound.
    "z-ombie>ombies z-ombies>ombies m-ove>oves m-oves>oves s-ex>exes s-exes>exes c-hild>hildren ",
    "c-hildren>hildren m-an>en m-en>en p-erson>eople p-eople>eople ",
    "quiz->zes ^oxen-> ^ox->en ^m-ice>ice ^l-ice>ice ^m-ouse>ice ^l-ouse>ice ",
    "matr-ix>ices matr-ex>ices vert-ix>ices vert-ex>ices ind-ix>ices ind-ex>ices ",
    // Regular endings, each after its exceptions.
    "x->es ch->es ss->es sh->es ",
    "qu-y>ies ay->s ey->s iy->s oy->s uy->s yy->s ^y->s -y>ies ",
    "ffe->s ^fe->s -fe>ves l-f>ves r-f>ves ",
    "-sis>ses t-a>a i-a>a t-um>a i-um>a buffal-o>oes tomat-o>oes bu-s>ses alias->es status->es ",
    "octop-i>i vir-i>i octop-us>i vir-us>i ^ax-is>es ^test-is>es -s>s",
);

/// The stem, singular ending and plural ending of each rule.
static PARSED_RULES: LazyLock<Vec<[&str; 3]>> = LazyLock::new(|| {
    let parse = |rule: &'static str| {
        let (stem, endings) = rule.split_once('-')?;
        endings
            .split_once('>')
            .map(|(singular, plural)| [stem, singular, plural])
    };
    RULES.split(' ').filter_map(parse).collect()
});

/// Whether a count that prints as `count` takes the singular: `1`, `1.0`, `1.00` and so on.
pub fn means_one(count: &str) -> bool {
    count == "1" || (count.starts_with("1.0") && count.bytes().skip(3).all(|byte| byte == b'0'))
}

/// The plural of a word, or of a phrase by its last word.
pub fn plural_of(word: &str) -> String {
    if word.is_empty() || is_uncountable(word) {
        return word.to_owned();
    }
    let (stem, ending) = PARSED_RULES
        .iter()
        .find_map(|&rule| apply(rule, word))
        .unwrap_or((word, "s"));
    [stem, ending].concat()
}

fn is_uncountable(phrase: &str) -> bool {
    UNCOUNTABLE
        .split(' ')
        .filter_map(|noun| strip_ending(phrase, noun))
        .any(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// What stays of `word` and what is added to it, if the rule applies.
fn apply<'a>([stem, singular, plural]: [&'a str; 3], word: &'a str) -> Option<(&'a str, &'a str)> {
    let kept = strip_ending(word, singular)?;
    let applies = match stem.strip_prefix('^') {
        Some(stem) => kept.eq_ignore_ascii_case(stem),
        None => strip_ending(kept, stem).is_some(),
    };
    applies.then_some((kept, plural))
}

fn strip_ending<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corrects_five_of_rails_plurals() {
        for (singular, plural) in [
            ("human", "humans"),
            ("foot", "feet"),
            ("tooth", "teeth"),
            ("leaf", "leaves"),
            ("criterion", "criteria"),
            ("Foot", "Feet"),
            ("square foot", "square feet"),
            ("superhuman", "superhumans"),
        ] {
            assert_eq!(plural_of(singular), plural);
            assert_eq!(plural_of(plural), plural);
        }
    }

    #[test]
    fn every_rule_applies_to_its_own_ending() {
        assert_eq!(PARSED_RULES.len(), RULES.split(' ').count());
        for rule @ [stem, singular, _] in PARSED_RULES.iter().copied() {
            let word = [stem.trim_start_matches('^'), singular].concat();
            let winner = |word: &str| {
                PARSED_RULES
                    .iter()
                    .copied()
                    .find(|&rule| apply(rule, word).is_some())
            };
            assert!(
                [winner(&word), winner(&format!("b{word}"))].contains(&Some(rule)),
                "{rule:?} is hidden"
            );
        }
    }
}
