//! HTML's character references.

use std::cmp::Ordering;

/// The entities of HTML 4 and the commonest later ones: each name followed by its character, sorted
/// by name. One string is half the size of an array of pairs.
const NAMED: &str = "\
    AEligÆ AacuteÁ AcircÂ AgraveÀ AlphaΑ AringÅ AtildeÃ AumlÄ BetaΒ CcedilÇ ChiΧ Dagger‡ DeltaΔ \
    ETHÐ EacuteÉ EcircÊ EgraveÈ EpsilonΕ EtaΗ EumlË GammaΓ IacuteÍ IcircÎ IgraveÌ IotaΙ IumlÏ \
    KappaΚ LambdaΛ MuΜ NtildeÑ NuΝ OEligŒ OacuteÓ OcircÔ OgraveÒ OmegaΩ OmicronΟ OslashØ OtildeÕ \
    OumlÖ PhiΦ PiΠ Prime″ PsiΨ RhoΡ ScaronŠ SigmaΣ THORNÞ TauΤ ThetaΘ UacuteÚ UcircÛ UgraveÙ \
    UpsilonΥ UumlÜ XiΞ YacuteÝ YumlŸ ZetaΖ aacuteá acircâ acute´ aeligæ agraveà alefsym\u{2135} \
    alphaα amp& and∧ ang∠ apos' approx≈ aringå ast* asymp≈ atildeã aumlä bdquo„ betaβ brvbar¦ \
    bull• bullet• cap∩ ccedilç cedil¸ cent¢ centerdot· check✓ checkmark✓ chiχ circˆ clubs♣ \
    colon: comma, commat@ cong≅ copy© crarr↵ cross✗ cup∪ curren¤ dArr⇓ dagger† darr↓ dash‐ deg° \
    deltaδ diams♦ divide÷ dollar$ eacuteé ecircê egraveè empty∅ emsp\u{2003} ensp\u{2002} \
    epsilonε equals= equiv≡ etaη ethð eumlë euro€ excl! exist∃ fnofƒ forall∀ frac12½ frac14¼ \
    frac34¾ frasl⁄ gammaγ ge≥ geq≥ grave` gt> hArr⇔ harr↔ hearts♥ hellip… hyphen‐ iacuteí \
    icircî iexcl¡ igraveì imageℑ infin∞ int∫ iotaι iquest¿ isin∈ iumlï kappaκ lArr⇐ lambdaλ \
    lang\u{2329} laquo« larr← lbrace{ lbrack[ lceil⌈ lcub{ ldquo“ le≤ leftarrow← leq≤ lfloor⌊ \
    lowast∗ lowbar_ loz◊ lpar( lrm\u{200e} lsaquo‹ lsqb[ lsquo‘ lt< macr¯ mdash— microµ middot· \
    minus− muμ nabla∇ nbsp\u{a0} ndash– ne≠ ni∋ not¬ notin∉ nsub⊄ ntildeñ nuν num# numero№ \
    oacuteó ocircô oeligœ ograveò oline‾ omegaω omicronο oplus⊕ or∨ ordfª ordmº oslashø otildeõ \
    otimes⊗ oumlö para¶ part∂ percnt% period. permil‰ perp⊥ phiφ phone☎ piπ pivϖ plus+ plusmn± \
    pound£ prime′ prod∏ prop∝ psiψ quest? quot\" rArr⇒ radic√ rang\u{232a} raquo» rarr→ rbrace} \
    rbrack] rceil⌉ rcub} rdquo” realℜ reg® rfloor⌋ rhoρ rightarrow→ rlm\u{200f} rpar) rsaquo› \
    rsqb] rsquo’ sbquo‚ scaronš sdot⋅ sect§ semi; shy\u{ad} sigmaσ sigmafς sim∼ sol/ spades♠ \
    star☆ starf★ sub⊂ sube⊆ sum∑ sup⊃ sup1¹ sup2² sup3³ supe⊇ szligß tauτ there4∴ thetaθ \
    thetasymϑ thinsp\u{2009} thornþ tilde˜ times× trade™ uArr⇑ uacuteú uarr↑ ucircû ugraveù uml¨ \
    upsihϒ upsilonυ uumlü verbar| vert| weierp℘ xiξ yacuteý yen¥ yumlÿ zetaζ zwj\u{200d} \
    zwnj\u{200c}";

/// Browsers read the references 128 to 159 as Windows-1252, not as control characters.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Appends `html` with its references decoded. What only looks like a reference stays as written.
pub(super) fn push_decoded(text: &mut String, mut html: &str) {
    while let Some((before, after)) = html.split_once('&') {
        let (c, rest) = numeric(after)
            .or_else(|| named(after))
            .unwrap_or(('&', after));
        text.push_str(before);
        text.push(c);
        html = rest;
    }
    text.push_str(html);
}

/// Reads `#233;` or `#xE9;`. The semicolon is optional.
fn numeric(html: &str) -> Option<(char, &str)> {
    let number = html.strip_prefix('#')?;
    let (radix, number) = number
        .strip_prefix(['x', 'X'])
        .map_or((10, number), |hex| (16, hex));
    let length = number
        .bytes()
        .take_while(|&byte| char::from(byte).is_digit(radix))
        .count();
    if length == 0 {
        return None;
    }
    let (digits, rest) = number.split_at(length);
    let c = match u32::from_str_radix(digits, radix) {
        Ok(0) | Err(_) => None,
        Ok(code @ 128..160) => WINDOWS_1252.chars().nth(code as usize - 128),
        Ok(code) => char::from_u32(code),
    };
    Some((
        c.unwrap_or(char::REPLACEMENT_CHARACTER),
        rest.strip_prefix(';').unwrap_or(rest),
    ))
}

/// Reads `eacute;`. The semicolon is required, so that `?a=1&copy=2` survives.
fn named(html: &str) -> Option<(char, &str)> {
    let (name, rest) = html.split_at(html.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let rest = rest.strip_prefix(';')?;
    Some((look_up(name)?, rest))
}

/// Bisects [`NAMED`] by its bytes, widening each probe to the entry around it.
fn look_up(name: &str) -> Option<char> {
    let (mut low, mut high) = (0, NAMED.len());
    while low < high {
        let (before, after) = NAMED.as_bytes().split_at(low.midpoint(high));
        let start = before
            .iter()
            .rposition(|&byte| byte == b' ')
            .map_or(0, |space| space + 1);
        let end = before.len() + after.iter().take_while(|&&byte| byte != b' ').count();
        let mut entry = NAMED[start..end].chars();
        let c = entry.next_back()?;
        match name.cmp(entry.as_str()) {
            Ordering::Less => high = start,
            Ordering::Equal => return Some(c),
            Ordering::Greater => low = end + 1,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(html: &str) -> String {
        let mut text = String::new();
        push_decoded(&mut text, html);
        text
    }

    #[test]
    fn finds_every_name() {
        assert_eq!(NAMED.split(' ').count(), 297);
        for entry in NAMED.split(' ') {
            let (name, c) = entry.split_at(entry.floor_char_boundary(entry.len() - 1));
            assert_eq!(decode(&format!("&{name};")), c);
        }
    }

    #[test]
    fn decodes_numbers_as_browsers_do() {
        assert_eq!(decode("&#233;&#xe9;&#XE9 &#146;&#159;"), "ééé ’Ÿ");
        assert_eq!(
            decode("&#0;&#xD800;&#x110000;&#99999999999;"),
            "\u{fffd}".repeat(4)
        );
    }

    #[test]
    fn leaves_what_is_no_reference() {
        let text = "R&D &; &#; &#x; &A; &zzz; ?a=1&copy=2 &é; &";
        assert_eq!(decode(text), text);
    }
}
