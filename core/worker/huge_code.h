#pragma once

namespace pal::worker {

/// In the parent: moves this program's code and constants, Python's among them, onto huge pages. A child inherits those
/// whole, where it would otherwise fault in a file's pages bit by bit, and unmap them one by one.
/// It costs a few megabytes and milliseconds, and does nothing where the kernel gives no huge pages.
void moveCodeToHugePages();

} // namespace pal::worker
