#pragma once

namespace pal::worker {

/// In a new child: serves the first allocations, Python's and C++'s, from one fresh block, not from gaps all over the
/// parent's pages. Each of those would have to be copied, and such faults are most of a short program's time.
void allocateFromFreshBlock();

} // namespace pal::worker
