#pragma once

namespace pal::worker {

/// Before Python starts: has the kernel ready, in a few calls, the memory that starting would fault in page by page.
void prefaultForStart();

} // namespace pal::worker
