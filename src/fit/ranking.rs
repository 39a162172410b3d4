//! The order in which blocks and exchanges are kept. Rank 0 must stay, and the last rank is the
//! first to go.

#[cfg(feature = "tools")]
pub mod losses;

use std::cmp::Ordering;

use super::Outputs;
use super::counter::Counter;
use super::exchanges::{Entry, starts};
use super::history::Reading;
use crate::error::Result;
use crate::host::{Piece, Text};
use crate::output::{Mark, Output, Role, TagPlace, trim_ends};

/// A history before a `cache` is cut in strides of the budget divided by this.
const STRIDES_IN_A_BUDGET: usize = 4;

/// A tokenizer is taken to save no more than this where two texts meet.
const MOST_SAVED_BY_A_JOIN: usize = 3;

/// The owner of all that is in no block.
const OUTSIDE: usize = 0;

/// What a piece or a mark belongs to: the innermost block around it, or [`OUTSIDE`].
#[derive(Default)]
struct Owner {
    tag: Option<TagPlace>,
    priority: f64,
    /// The owner that it is dropped with: itself, or a block of lower priority around it.
    leader: usize,
    /// Its text, without that of the blocks inside it.
    pieces: Vec<Piece>,
    /// The history entries in all the blocks that it is the leader of, oldest first.
    entries: Vec<usize>,
    rank: usize,
}

/// The rank of everything in the outputs of one call.
pub struct Ranking<'a> {
    pub outputs: &'a Outputs,
    owners: Vec<Owner>,
    /// The owners that are blocks, by rank.
    order: Vec<usize>,
    /// The owner of each piece and of each mark, in one output after the other.
    piece_owners: Vec<usize>,
    mark_owners: Vec<usize>,
    entries: Vec<Entry>,
    last: usize,
}

impl<'a> Ranking<'a> {
    /// Ranks the outputs. Only the histories are counted yet, since their strides depend on that.
    pub fn new(outputs: &'a Outputs, max_tokens: usize, counter: &mut Counter) -> Result<Self> {
        let mut ranking = Self {
            outputs,
            owners: vec![Owner::default()],
            order: Vec::new(),
            piece_owners: Vec::new(),
            mark_owners: Vec::new(),
            entries: Vec::new(),
            last: 0,
        };
        for (output, _) in outputs {
            ranking.add(output, counter)?;
        }
        ranking.rank(max_tokens.div_ceil(STRIDES_IN_A_BUDGET).max(1));
        Ok(ranking)
    }

    fn add(&mut self, output: &Output, counter: &mut Counter) -> Result<()> {
        let first_owner = self.owners.len();
        let mut piece_owners = vec![OUTSIDE; output.pieces.len()];
        let mut mark_owners = vec![OUTSIDE; output.marks.len()];
        // A block comes after those around it, so the innermost is written last.
        for block in &output.blocks {
            let owner = self.owners.len();
            piece_owners[block.pieces.clone()].fill(owner);
            mark_owners[block.marks.clone()].fill(owner);
            let around = block.parent.map(|it| self.owners[first_owner + it].leader);
            self.owners.push(Owner {
                tag: Some(block.tag.clone()),
                priority: block.priority,
                leader: around
                    .filter(|&leader| self.owners[leader].priority < block.priority)
                    .unwrap_or(owner),
                ..Owner::default()
            });
        }
        for (&piece, &owner) in output.pieces.iter().zip(&piece_owners) {
            self.owners[owner].pieces.push(piece);
        }
        let last_cache = (output.marks.iter()).rposition(|it| matches!(it.mark, Mark::Cache(_)));
        for (index, placed) in output.marks.iter().enumerate() {
            let Mark::History(turns) = &placed.mark else {
                continue;
            };
            let owner = mark_owners[index];
            let leader = self.owners[owner].leader;
            for &turn in turns {
                self.owners[leader].entries.push(self.entries.len());
                self.entries.push(Entry {
                    owner,
                    reading: Reading::of(turn, counter).map_err(|error| error.about("history"))?,
                    is_cached: last_cache > Some(index),
                    rank: 0,
                });
            }
        }
        self.piece_owners.extend(&piece_owners[..]);
        self.mark_owners.extend(&mark_owners[..]);
        Ok(())
    }

    /// Gives each leader the next rank, which the blocks that it leads share. Its exchanges get
    /// the ranks after that, the newest first.
    fn rank(&mut self, stride: usize) {
        let mut order: Vec<usize> = (1..self.owners.len()).collect();
        let key = |owner: usize| {
            let leader = self.owners[owner].leader;
            (-self.owners[leader].priority, leader, owner)
        };
        order.sort_unstable_by(|&left, &right| {
            key(left)
                .partial_cmp(&key(right))
                .unwrap_or(Ordering::Equal)
        });
        for &owner in &order {
            let leader = self.owners[owner].leader;
            if leader != owner {
                self.owners[owner].rank = self.owners[leader].rank;
                continue;
            }
            self.last += 1;
            self.owners[owner].rank = self.last;
            let entries = &self.owners[owner].entries;
            let mut end = entries.len();
            for start in starts(&self.entries, entries, stride) {
                self.last += 1;
                for &entry in &entries[start..end] {
                    self.entries[entry].rank = self.last;
                }
                end = start;
            }
        }
        self.order = order;
    }

    /// The rank of what is first to go.
    pub fn last(&self) -> usize {
        self.last
    }

    /// The last rank that would fit in `room` if counts added up. The blocks after the first that
    /// does not fit are never counted.
    pub fn guess(&self, mut room: usize, counter: &mut Counter) -> Result<usize> {
        let mut history = vec![0_usize; self.last + 1];
        for entry in &self.entries {
            history[entry.rank] = history[entry.rank].saturating_add(entry.reading.tokens);
        }
        let mut blocks = self.order.iter().map(|&it| &self.owners[it]).peekable();
        for (rank, mut tokens) in history.into_iter().enumerate().skip(1) {
            while let Some(block) = blocks.next_if(|block| block.rank == rank) {
                tokens = tokens.saturating_add(counter.count(&block.pieces)?);
            }
            if tokens > room {
                return Ok(rank - 1);
            }
            room -= tokens;
        }
        Ok(self.last)
    }

    /// A count that the text of a rank adds at the least, however it is joined and trimmed.
    pub fn least_added(&self, rank: usize, counter: &mut Counter) -> Result<usize> {
        let mut pieces = Vec::new();
        for owner in self.owners.iter().filter(|owner| owner.rank == rank) {
            pieces.extend(&owner.pieces[..]);
        }
        for piece in &mut pieces {
            trim_ends(counter.context, std::slice::from_mut(piece));
        }
        let saved = MOST_SAVED_BY_A_JOIN * (pieces.len() + 1);
        Ok(counter.count(&pieces)?.saturating_sub(saved))
    }

    /// The count of the entries up to a rank.
    pub fn history_tokens(&self, last: usize) -> usize {
        let kept = self.entries.iter().filter(|entry| entry.rank <= last);
        kept.fold(0, |sum, entry| sum.saturating_add(entry.reading.tokens))
    }

    /// The outputs with nothing after this rank. Every `role` and `history` stays, if only as a
    /// boundary, so that the text after a dropped block keeps its speaker.
    pub fn cut(&self, last: usize) -> Vec<(Output, Role)> {
        let is_dropped =
            |owner: Option<&usize>| owner.is_some_and(|&it| self.owners[it].rank > last);
        let (mut pieces, mut marks) = (self.piece_owners.iter(), self.mark_owners.iter());
        let (mut entries, mut outputs) = (self.entries.iter(), Vec::new());
        for (whole, role) in self.outputs {
            let mut output = whole.text_alone();
            for piece in &mut output.pieces {
                if is_dropped(pieces.next()) {
                    piece.text = Text::EMPTY;
                }
            }
            for placed in &whole.marks {
                let mark = match (&placed.mark, is_dropped(marks.next())) {
                    (Mark::Media(_) | Mark::Cache(_), true) => continue,
                    (Mark::History(turns), _) => {
                        let mut kept = Vec::new();
                        for (&turn, entry) in turns.iter().zip(&mut entries) {
                            if entry.rank <= last {
                                kept.push(turn);
                            }
                        }
                        Mark::History(kept)
                    }
                    (other, _) => other.clone(),
                };
                output.marks.push(placed.with(mark));
            }
            outputs.push((output, *role));
        }
        outputs
    }

    /// The blocks that lose something in that cut, in the order of the text, and the count of what
    /// each loses.
    pub fn dropped(&self, last: usize, counter: &mut Counter) -> Result<Vec<(TagPlace, usize)>> {
        let mut lost_history = vec![None; self.owners.len()];
        for entry in self.entries.iter().filter(|entry| entry.rank > last) {
            let lost = lost_history[entry.owner].get_or_insert(0_usize);
            *lost = lost.saturating_add(entry.reading.tokens);
        }
        let mut dropped = Vec::new();
        for (owner, mut lost) in self.owners.iter().zip(lost_history) {
            if owner.rank > last {
                let text = counter.count(&owner.pieces)?;
                lost = Some(text.saturating_add(lost.unwrap_or(0)));
            }
            if let (Some(tag), Some(tokens)) = (&owner.tag, lost) {
                dropped.push((tag.clone(), tokens));
            }
        }
        Ok(dropped)
    }
}
