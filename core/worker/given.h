#pragma once

#include "core/protocol/descriptor.h"
#include "core/worker/python.h"

// How a program uses what the user has given: hosts, and attached databases.
namespace pal::worker {

/// The program's `fetch`, which asks the host. The host decides.
py::object fetchFunction();
/// In a new child. With no line, every fetch is refused.
void useFetchLine(Descriptor line);

/// After whatever import first loads sqlite3, has it open files in the one way that needs no other file.
void adaptSqliteIfLoaded();

/// Whether an exception means that a fetch, or a change to a database, was refused.
bool isBeyondWhatIsGiven(py::handle exception);

} // namespace pal::worker
