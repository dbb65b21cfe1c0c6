//! Makes glibc's allocator give back the memory that loading a level frees. Elsewhere these functions do nothing.

/// Gives every large block pages of its own, which go back to the system when it is freed. Call it at the start.
///
/// Otherwise glibc raises that threshold to the size of the largest block yet freed. Each later level then comes from
/// the arena of whichever thread loads it, and every arena keeps its peak.
pub fn configure() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (parameter, bytes) in [(libc::M_MMAP_THRESHOLD, 256 << 10), (libc::M_TRIM_THRESHOLD, 2 << 20)] {
        // SAFETY: the call takes no pointer, and changes only where later blocks come from.
        unsafe { libc::mallopt(parameter, bytes) };
    }
}

/// Returns to the system the free pages that lie between small blocks.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and locks each arena as it goes.
    unsafe {
        libc::malloc_trim(0);
    }
}
