//! Where a history may be cut: between exchanges, and before a `cache` only between strides.

use super::history::Reading;
use crate::output::Speaker;

/// An entry of a history.
pub struct Entry {
    /// The block that its `history` tag is in, as the ranking numbers them.
    pub owner: usize,
    pub reading: Reading,
    /// Whether a `cache` comes after it.
    pub is_cached: bool,
    pub rank: usize,
}

/// Where in `history` a cut one may start, the latest place first. It holds indexes into `entries`.
///
/// Before a `cache`, only the first exchange of each `stride` tokens is such a place. Strides are
/// counted from the start, so new turns do not move them. The newest stride keeps all its places,
/// since losing the whole history is worse than missing the cache.
pub fn starts(entries: &[Entry], history: &[usize], stride: usize) -> Vec<usize> {
    let mut exchanges = exchange_starts(entries, history);
    // The first `settled` places are final. The others are inside the latest stride so far.
    let (mut starts, mut settled) = (Vec::new(), 0);
    let (mut tokens, mut counted, mut next_stride) = (0_usize, 0, 0);
    while let Some(start) = exchanges.pop() {
        for &entry in &history[counted..start] {
            tokens = tokens.saturating_add(entries[entry].reading.tokens);
        }
        counted = start;
        if tokens / stride >= next_stride || !entries[history[start]].is_cached {
            starts.truncate(settled);
            (settled, next_stride) = (settled + 1, tokens / stride + 1);
        }
        starts.push(start);
    }
    starts.reverse();
    starts
}

/// Where each exchange starts, the latest first. A turn of the user's starts one, unless it comes
/// between a tool's call and its result.
fn exchange_starts(entries: &[Entry], history: &[usize]) -> Vec<usize> {
    let (mut starts, mut awaits_call) = (Vec::new(), false);
    for (index, &entry) in history.iter().enumerate().rev() {
        let speaker = entries[entry].reading.speaker;
        if speaker != Speaker::User {
            awaits_call = speaker == Speaker::Tool;
        }
        if index == 0 || (speaker == Speaker::User && !awaits_call) {
            starts.push(index);
        }
    }
    starts
}
