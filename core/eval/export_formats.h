#pragma once

#include "core/eval/result_table.h"

class QIODevice;

namespace pal {

/// What each format's writer is given. A failure to write shows on the device.
struct Exporting {
    Transaction& sql;
    QIODevice& out;
    QList<Run> runs;
    /// To be called for each row. False once the export should end.
    std::function<bool()> onRow;
};

void writeCsv(const Exporting& exporting);
void writeJUnit(const Exporting& exporting);
void writeReport(const Exporting& exporting);

} // namespace pal
