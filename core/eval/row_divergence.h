#pragma once

#include "core/eval/row.h"
#include "core/explain/divergence.h"

// A stored row against the worked solution that came with its label.
namespace pal {

/// Whether the row is wrong, and has both a program and a worked solution.
bool canLineUp(const RowDetail& row);

/// Some data sets give their solutions as Python.
bool isWorkedInPython(const RowDetail& row);

/// For a person: without calculator notes or markup.
QString workedText(const RowDetail& row);

/// Runs the row's program again with a trace. The sandbox must outlive the task, unless it has been stopped.
QCoro::Task<Divergence> divergenceOf(RowDetail row, Sandbox& sandbox, std::stop_token stop = {});

} // namespace pal
