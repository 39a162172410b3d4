//! Finding what a typo was meant to be.

/// Longer texts are not typos, and comparing them takes quadratic time.
const LONGEST_NAME: usize = 200;

/// The candidate with the fewest edits from `given`, and how many those are.
pub fn nearest<'a>(
    given: &str,
    mut candidates: impl Iterator<Item = &'a str>,
) -> Option<(usize, &'a str)> {
    nearest_of(given, &mut || candidates.next())
}

/// Takes a closure, because a `dyn Iterator` would keep each caller's `nth`, `advance_by` and
/// `size_hint` in the wasm.
fn nearest_of<'a>(
    given: &str,
    next: &mut dyn FnMut() -> Option<&'a str>,
) -> Option<(usize, &'a str)> {
    // `user_name` for `userName` is the most common slip of all, and should cost nothing.
    let fold = |name: &str| name.to_ascii_lowercase().replace('_', "");
    let folded = fold(given);
    std::iter::from_fn(next)
        .filter(|&candidate| candidate != given && candidate.len().max(given.len()) <= LONGEST_NAME)
        .map(|candidate| (strsim::osa_distance(&folded, &fold(candidate)), candidate))
        .min()
}

/// A candidate near enough to be what was meant.
pub fn likely<'a>(given: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    nearest(given, candidates)
        .filter(|&(edits, _)| edits <= given.len().min(9) / 3)
        .map(|(_, name)| name)
}
