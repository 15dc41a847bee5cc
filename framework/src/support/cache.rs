//! Hints that make big tables quicker to reach. None changes what a program can see.
#![allow(unsafe_code)]

/// Starts fetching a value from memory, so that it is there when it is needed.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch reads and changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// An empty list that Linux is asked to keep on huge pages. On small ones, each look at a random
/// place in a big table first waits for the processor to find the page.
pub(crate) fn on_huge_pages<T>(capacity: usize) -> Vec<T> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut list = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = list.as_mut_ptr().cast::<libc::c_void>();
        let skipped = start.addr().wrapping_neg() % PAGE;
        let bytes = (capacity * size_of::<T>()).saturating_sub(skipped) / PAGE * PAGE;
        if bytes > 0 {
            // SAFETY: the pages lie within the list, and this advice leaves their contents alone.
            // A system that refuses it keeps to small pages.
            unsafe { libc::madvise(start.byte_add(skipped), bytes, libc::MADV_HUGEPAGE) };
        }
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_on_huge_pages_holds_what_a_plain_one_does() {
        for length in [0, 1, 300_000, 1_000_001] {
            let mut list = on_huge_pages(length);
            list.extend(0..length);
            list.iter().for_each(prefetch);
            list.push(length);
            assert!(list == Vec::from_iter(0..=length));
        }
    }
}
