//! A cache of small freed blocks. Each render allocates and frees the same few, and for a short
//! prompt, a general allocator's merging and splitting of them is a fifth of the time.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

/// Sizes are rounded up to a multiple of this, which is also the alignment of every recycled block.
const GRAIN: usize = 8;
const LARGEST_BLOCK: usize = 1024;
/// Few enough that the whole cache stays under a megabyte.
const BLOCKS_OF_A_SIZE: usize = 8;

/// An allocator in front of `A`.
pub struct Recycling<A> {
    inner: A,
    /// For each size, the latest block that was freed.
    spare: [Cell<*mut Spare>; LARGEST_BLOCK / GRAIN + 1],
}

/// What a freed block holds while it is in the cache.
struct Spare {
    next: *mut Spare,
    /// The length of the list from this block on.
    count: usize,
}

// SAFETY: this wasm has no threads.
#[cfg(not(target_feature = "atomics"))]
unsafe impl<A: Sync> Sync for Recycling<A> {}

impl<A> Recycling<A> {
    /// An empty cache in front of `inner`.
    pub const fn new(inner: A) -> Self {
        let spare = [const { Cell::new(ptr::null_mut()) }; _];
        Self { inner, spare }
    }

    /// The list for a layout, and the layout of the blocks in it.
    #[inline(always)]
    fn list(&self, layout: Layout) -> Option<(&Cell<*mut Spare>, Layout)> {
        let grains = layout.size().div_ceil(GRAIN);
        let list = self.spare.get(grains).filter(|_| layout.align() <= GRAIN)?;
        // SAFETY: the size is small, and the alignment a power of two.
        Some((list, unsafe {
            Layout::from_size_align_unchecked(grains * GRAIN, GRAIN)
        }))
    }
}

// SAFETY: a block in a list came from `inner` with that list's layout, is large enough for a
// `Spare` because no layout is empty, and is used by nothing else until it is handed out again.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Recycling<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe {
            match self.list(layout) {
                None => self.inner.alloc(layout),
                Some((list, block)) if list.get().is_null() => self.inner.alloc(block),
                Some((list, _)) => list.replace((*list.get()).next).cast(),
            }
        }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe {
            let Some((list, block)) = self.list(layout) else {
                return self.inner.dealloc(pointer, layout);
            };
            let (next, spare) = (list.get(), pointer.cast::<Spare>());
            let count = next.as_ref().map_or(0, |next| next.count) + 1;
            if count > BLOCKS_OF_A_SIZE {
                return self.inner.dealloc(pointer, block);
            }
            spare.write(Spare { next, count });
            list.set(spare);
        }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if layout.size().min(size) > LARGEST_BLOCK {
                return self.inner.realloc(pointer, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(pointer, layout.size().min(size));
                self.dealloc(pointer, layout);
            }
            moved
        }
    }
}
