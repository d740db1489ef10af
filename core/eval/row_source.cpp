#include "core/eval/plan.h"

namespace pal {

RowSource rowsOf(QList<RunRow> rows) {
    return [rows = std::move(rows)](const RowSink& sink) {
        Result<> taken;
        for (auto row = rows.begin(); taken && row != rows.end(); ++row) {
            taken = sink(*row);
        }
        return taken;
    };
}

RowSource rowsOfFile(FileRows file, std::stop_token stop) {
    return [file = std::move(file), stop = std::move(stop)](const RowSink& sink) -> Result<> {
        Result<> taken;
        const auto visit = [&](const Row& row) {
            if (row.problem.isEmpty()) {
                taken = sink({static_cast<int>(row.number), row.inputs, row.label, row.solution});
            }
            return taken && row.number != file.limit;
        };
        const Result<DatasetSummary> summary = readDataset(file.source, visit, stop);
        if (!taken || !summary) {
            return tl::unexpected(taken ? summary.error() : taken.error());
        }
        file.onRead(*summary);
        return summary->bad == 0 || file.skipBadRows ? Result<>() : failure(summary->problemsText());
    };
}

} // namespace pal
