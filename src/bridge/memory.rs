//! The wasm's allocator: talc, with a cache of small blocks in front of it.

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};
use std::ptr::{NonNull, with_exposed_provenance_mut};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

use super::recycling::Recycling;

#[global_allocator]
static ALLOCATOR: Recycling<TalcSyncCell<InStrides, WasmBinning>> =
    Recycling::new(TalcSyncCell::new_wasm(InStrides { end: None }));

const PAGE_BYTES: usize = 64 << 10;
/// 16 MiB, which is less than the growth for which JavaScript replaces an instance.
const LONGEST_STRIDE: usize = 256;

/// Grows the memory by a quarter at a time. V8 often collects garbage when it grows, so growing by
/// one page, as talc does, makes opening a large tree take quadratic time.
#[derive(Debug)]
struct InStrides {
    /// The end of the heap, which is all one piece because nothing else grows the memory.
    end: Option<NonNull<u8>>,
}

// SAFETY: `acquire` allocates nothing.
unsafe impl Source for InStrides {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // The spare page covers alignment and talc's own records.
        let pages = (layout.size().div_ceil(PAGE_BYTES) + 1)
            .max(LONGEST_STRIDE.min(memory_size::<0>() / 4));
        let first = memory_grow::<0>(pages);
        if first == usize::MAX {
            return Err(());
        }
        let address = |page: usize| with_exposed_provenance_mut::<u8>(page * PAGE_BYTES);
        // SAFETY: the pages are new and unused, and directly follow the heap's end.
        talc.source.end = unsafe {
            match talc.source.end {
                Some(end) => Some(talc.extend(end, address(first + pages))),
                None => talc.claim(address(first), pages * PAGE_BYTES),
            }
        };
        Ok(())
    }
}
