//! What a cut would take out, for tools that show it in place.

use super::Ranking;
use crate::host::Origin;
use crate::output::{Mark, Output, Role};
use crate::syntax::Lifetime;

/// The place in the report's `dropped` of the block that takes something with it. `None` if it
/// stays.
pub type Loss = Option<usize>;

/// The loss of each thing in the outputs of one call.
#[derive(Default)]
pub struct Losses {
    /// For each piece, with the origin that it had.
    pub pieces: Vec<(Origin, Loss)>,
    /// For each entry of a history and each `media`, in order, with its tokens.
    pub tagged: Vec<(Loss, usize)>,
    /// For each `cache` tag, in order, with its lifetime.
    pub caches: Vec<(Loss, Lifetime)>,
}

impl Ranking<'_> {
    /// The whole outputs, and what a cut after this rank would lose.
    ///
    /// Making messages splits, trims and drops pieces. So that each can be recognized after that,
    /// its origin is replaced with its index in [`Losses::pieces`].
    pub fn uncut(&self, last: usize) -> (Vec<(Output, Role)>, Losses) {
        let places = self.places_in_report(last);
        let loss = |owner: usize, rank: usize| places[owner].filter(|_| rank > last);
        let loss_of = |owner: usize| loss(owner, self.owners[owner].rank);
        let (mut pieces, mut marks) = (self.piece_owners.iter(), self.mark_owners.iter());
        let mut entries = self.entries.iter();
        let (mut outputs, mut losses) = (Vec::new(), Losses::default());
        for (whole, role) in self.outputs {
            let mut output = whole.text_alone();
            for (piece, &owner) in output.pieces.iter_mut().zip(&mut pieces) {
                let index = Origin(losses.pieces.len() as u32);
                losses.pieces.push((piece.origin, loss_of(owner)));
                piece.origin = index;
            }
            for (placed, &owner) in whole.marks.iter().zip(&mut marks) {
                match &placed.mark {
                    &Mark::Cache(lifetime) => losses.caches.push((loss_of(owner), lifetime)),
                    Mark::Media(_) => losses.tagged.push((loss_of(owner), 0)),
                    Mark::History(turns) => {
                        for entry in entries.by_ref().take(turns.len()) {
                            losses
                                .tagged
                                .push((loss(owner, entry.rank), entry.reading.tokens));
                        }
                    }
                    Mark::Role(_) => {}
                }
                output.marks.push(placed.with(placed.mark.clone()));
            }
            outputs.push((output, *role));
        }
        (outputs, losses)
    }

    /// For each owner, where [`Ranking::dropped`] lists it.
    fn places_in_report(&self, last: usize) -> Vec<Option<usize>> {
        let mut is_listed: Vec<_> = self.owners.iter().map(|it| it.rank > last).collect();
        for entry in &self.entries {
            is_listed[entry.owner] |= entry.rank > last;
        }
        let mut places = 0..;
        let place = |is_listed| if is_listed { places.next() } else { None };
        is_listed.into_iter().map(place).collect()
    }
}
