//! English plurals.

use std::sync::LazyLock;

const UNCOUNTABLE: &str = "equipment information rice money species series fish sheep jeans police \
    deer moose aircraft software hardware feedback chassis";

/// Rules of the form `stem-singular>plural`, tried in order. One applies to a word that ends in its
/// stem and singular ending, in any case; `^` asks that they be the whole word. The stem keeps its
/// case.
///
/// Rails turns a few irregular words into rules for every word with their ending, and so says
/// "caves" for cafe and "premia" for premium. Here an ending is regular, and its exceptions are
/// listed.
const RULES: &str = concat!(
    // Words that only look like compounds of "man" and "men".
    "human->s german->s ^roman->s ^norman->s ottoman->s shaman->s talisman->s caiman->s cayman->s ",
    "doberman->s ^omen->s ^amen->s ^ramen->s ^stamen->s abdomen->s imen->s lumen->s ",
    // Irregular words, also at the end of a compound.
    "c-hild>hildren c-hildren>hildren m-an>en m-en>en p-erson>eople p-eople>eople ",
    "f-oot>eet f-eet>eet t-ooth>eeth t-eeth>eeth ^g-oose>eese ^geese-> ",
    "quiz->zes ^oxen-> ^ox->en ^m-ice>ice ^l-ice>ice ^m-ouse>ice ^l-ouse>ice ",
    "kni-fe>ves wi-fe>ves li-fe>ves lea-f>ves loa-f>ves shea-f>ves thie-f>ves ",
    "el-f>ves al-f>ves wol-f>ves ar-f>ves ",
    "buffalo->es tomato->es potato->es ^hero->es superhero->es ^echo->es veto->es ",
    // Latin and Greek.
    "matr-ix>ices vert-ex>ices ind-ex>ices ^ax-is>es ^test-is>es -sis>ses ",
    "criteri-on>a criteria-> phenomen-on>a phenomena-> ^dat-um>a data-> medi-um>a media-> ",
    "bacteri-um>a bacteria-> strat-um>a strata-> errat-um>a errata-> quant-um>a quanta-> ",
    "millenni-um>a millennia-> corp-us>ora corpora-> ^gen-us>era cact-us>i cacti-> radi-us>i radii-> ",
    "stimul-us>i stimuli-> alumn-us>i alumni-> fung-us>i fungi-> nucle-us>i nuclei-> octopi-> ",
    // Regular endings, each after its exceptions.
    "stomach->s epoch->s monarch->s triarch->s oligarch->s tech->s czech->s ",
    "x->es ch->es ss->es sh->es z->es ",
    "qu-y>ies ay->s ey->s iy->s oy->s uy->s yy->s ^y->s -y>ies ",
    // Any other word that ends in "s" is taken for a plural.
    "menus-> gurus-> ^emus-> kus-> cpus-> gpus-> eaus-> us->es ",
    "alias->es bias->es ^gas->es atlas->es canvas->es ^lens->es ^iris->es -s>s",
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
        .any(|noun| ends_in_word(phrase, noun))
}

fn ends_in_word(phrase: &str, word: &str) -> bool {
    strip_ending(phrase, word)
        .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_'))
}

/// What stays of `word` and what is added to it, if the rule applies.
fn apply<'a>([stem, singular, plural]: [&'a str; 3], word: &'a str) -> Option<(&'a str, &'a str)> {
    let kept = strip_ending(word, singular)?;
    let applies = match stem.strip_prefix('^') {
        Some(stem) => ends_in_word(kept, stem),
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
    fn corrects_rails_plurals() {
        for (singular, plural) in [
            ("human", "humans"),
            ("cafe", "cafes"),
            ("safe", "safes"),
            ("midwife", "midwives"),
            ("gulf", "gulfs"),
            ("serf", "serfs"),
            ("shelf", "shelves"),
            ("scarf", "scarves"),
            ("German", "Germans"),
            ("Roman", "Romans"),
            ("talisman", "talismans"),
            ("woman", "women"),
            ("specimen", "specimens"),
            ("omen", "omens"),
            ("virus", "viruses"),
            ("campus", "campuses"),
            ("menu", "menus"),
            ("SKU", "SKUs"),
            ("quota", "quotas"),
            ("premium", "premiums"),
            ("datum", "data"),
            ("epoch", "epochs"),
            ("lens", "lenses"),
            ("waltz", "waltzes"),
            ("hero", "heroes"),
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
