//! Changing and testing the case of letters.

use super::whitespace::is_space;

fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

pub fn lower(text: &str) -> String {
    if text.is_ascii() {
        shift_ascii(text, b'A')
    } else {
        text.to_lowercase()
    }
}

pub fn upper(text: &str) -> String {
    if text.is_ascii() {
        shift_ascii(text, b'a')
    } else {
        text.to_uppercase()
    }
}

/// Flips the case of the alphabet that starts at `first`. Built for size, the standard library calls a function
/// for each byte.
fn shift_ascii(text: &str, first: u8) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for byte in &mut bytes {
        *byte ^= u8::from(byte.wrapping_sub(first) < 26) << 5;
    }
    String::from_utf8(bytes).unwrap_or_default()
}

pub fn is_lower(text: &str) -> bool {
    text.contains(is_cased) && !text.contains(char::is_uppercase)
}

pub fn is_upper(text: &str) -> bool {
    text.contains(is_cased) && !text.contains(char::is_lowercase)
}

/// Replaces each character with what `choose` writes, given it and its lower case. That depends on its
/// neighbours, for a Greek sigma.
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

pub fn capitalize(text: &str) -> String {
    let Some(first) = text.chars().next() else {
        return String::new();
    };
    let mut out = String::with_capacity(text.len());
    push_initial(&mut out, first);
    out + &lower(text)[first.to_lowercase().map(char::len_utf8).sum()..]
}

pub fn swapcase(text: &str) -> String {
    recase(text, &mut |out, c, lower| {
        if c.is_lowercase() {
            out.extend(c.to_uppercase())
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

/// The `title` filter, for which a word starts after a space, a hyphen or an opening bracket: `It's`.
pub fn title_filter(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_inclusive(|c| is_space(c) || "-({[<".contains(c)) {
        let mut chars = word.chars();
        out.extend(chars.next().unwrap_or_default().to_uppercase());
        out.push_str(&chars.as_str().to_lowercase());
    }
    out
}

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
