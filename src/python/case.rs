//! Changing and testing the case of letters.

use super::whitespace::is_space;

fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase() || is_initial(c)
}

/// Whether it is one of the few letters that exist only to start a word.
fn is_initial(c: char) -> bool {
    matches!(c, 'ǅ' | 'ǈ' | 'ǋ' | 'ǲ' | 'ᾈ'..='ᾏ' | 'ᾘ'..='ᾟ' | 'ᾨ'..='ᾯ' | 'ᾼ' | 'ῌ' | 'ῼ')
}

/// `str.lower`.
pub fn lower(text: &str) -> String {
    let mut has_sigma = false;
    let lowered = convert(text, b'A', &mut |out, c| match c {
        // These common letters are in lower case already, which spares a search of Unicode's table.
        'ß'..='ÿ' | 'а'..='џ' => out.push(c),
        'Σ' => has_sigma = true,
        _ => out.extend(c.to_lowercase()),
    });
    // Only a sigma depends on its neighbours.
    if has_sigma {
        text.to_lowercase()
    } else {
        lowered
    }
}

/// `str.upper`.
pub fn upper(text: &str) -> String {
    convert(text, b'a', &mut |out, c| out.extend(c.to_uppercase()))
}

/// Flips the case of the ASCII alphabet that starts at `first`, and has `push` convert any other
/// character that may have a case. Built for size, the standard library takes several times as
/// long.
fn convert(text: &str, first: u8, push: &mut dyn FnMut(&mut String, char)) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let mut may_have_others = false;
    for byte in &mut bytes {
        may_have_others |= may_start_a_cased_letter(*byte);
        *byte ^= u8::from(byte.wrapping_sub(first) < 26) << 5;
    }
    #[expect(unsafe_code, reason = "checking takes longer than converting")]
    // SAFETY: only ASCII letters have changed, and into others.
    let shifted = unsafe { String::from_utf8_unchecked(bytes) };
    if !may_have_others {
        return shifted;
    }
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        if may_start_a_cased_letter(byte) {
            let c = text[at..].chars().next().unwrap_or_default();
            if copied < at {
                out.push_str(&shifted[copied..at]);
            }
            push(&mut out, c);
            copied = at + c.len_utf8();
        }
    }
    out + &shifted[copied..]
}

/// Whether a byte starts a character beyond ASCII that may have a case. The bytes that are left out
/// start Hebrew to Tibetan, and the scripts of East Asia.
#[inline(always)]
fn may_start_a_cased_letter(byte: u8) -> bool {
    byte >= 0xc0 && !matches!(byte, 0xd7..=0xe0 | 0xe3..=0xe9 | 0xeb..=0xee)
}

/// `str.islower`.
pub fn is_lower(text: &str) -> bool {
    text.contains(is_cased) && !text.contains(|c: char| c.is_uppercase() || is_initial(c))
}

/// `str.isupper`.
pub fn is_upper(text: &str) -> bool {
    text.contains(is_cased) && !text.contains(|c: char| c.is_lowercase() || is_initial(c))
}

/// Replaces each character with what `choose` writes, given it and its lower case. That depends on
/// its neighbours, for a Greek sigma.
fn recase(text: &str, choose: &mut dyn FnMut(&mut String, char, &str)) -> String {
    let (lowered, mut out) = (text.to_lowercase(), String::with_capacity(text.len()));
    let mut rest = lowered.as_str();
    for c in text.chars() {
        let (lower, after) = rest
            .split_at_checked(c.to_lowercase().map(char::len_utf8).sum())
            .unwrap_or_default();
        choose(&mut out, c, lower);
        rest = after;
    }
    out
}

/// Writes the form that starts a word, which for a few letters is not the upper case.
fn push_initial(out: &mut String, c: char) {
    match c {
        'Ǆ'..='ǆ' => out.push('ǅ'),
        'Ǉ'..='ǉ' => out.push('ǈ'),
        'Ǌ'..='ǌ' => out.push('ǋ'),
        'Ǳ'..='ǳ' => out.push('ǲ'),
        'ა'..='ჿ' => out.push(c),
        _ => {
            let mut upper = c.to_uppercase();
            out.extend(upper.next());
            upper.for_each(|c| out.extend(c.to_lowercase()));
        }
    }
}

/// `str.capitalize`.
pub fn capitalize(text: &str) -> String {
    let Some(first) = text.chars().next() else {
        return String::new();
    };
    let mut out = String::with_capacity(text.len());
    push_initial(&mut out, first);
    out + &lower(text)[first.to_lowercase().map(char::len_utf8).sum()..]
}

/// `str.swapcase`.
pub fn swapcase(text: &str) -> String {
    recase(text, &mut |out, c, lower| {
        if c.is_lowercase() {
            out.extend(c.to_uppercase())
        } else if is_initial(c) {
            out.push(c)
        } else {
            out.push_str(lower)
        }
    })
}

/// `str.title`, for which a word starts after anything that has no case: `It'S`.
pub fn title_method(text: &str) -> String {
    let mut in_word = false;
    recase(text, &mut |out, c, lower| {
        if std::mem::replace(&mut in_word, is_cased(c)) {
            out.push_str(lower)
        } else {
            push_initial(out, c)
        }
    })
}

/// The `title` filter, for which a word starts after a space, a hyphen or an opening bracket:
/// `It's`.
pub fn title_filter(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_inclusive(|c| is_space(c) || "-({[<".contains(c)) {
        let mut chars = word.chars();
        out.extend(chars.next().unwrap_or_default().to_uppercase());
        out.push_str(&lower(chars.as_str()));
    }
    out
}

/// `str.istitle`.
pub fn is_title(text: &str) -> bool {
    text.contains(is_cased) && title_method(text) == text
}

/// `str.casefold`. Going through upper case turns `ß` into `ss`.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.to_lowercase().chars() {
        match c {
            'ı' => folded.push(c),
            _ => c
                .to_uppercase()
                .for_each(|upper| folded.extend(upper.to_lowercase())),
        }
    }
    folded
}
