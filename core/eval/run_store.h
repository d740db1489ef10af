#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"

#include <memory>

namespace pal {

class RunFile;

/// The runs in runs.db, which other processes may be using too. Nothing here waits: the file is opened when first
/// needed, and used on other threads. Copies are cheap and share those threads; tasks may outlive every copy.
class RunStore {
public:
    RunStore();

    /// The newest first. It is quick however many rows they have, so it can be polled for others' changes.
    [[nodiscard]] QCoro::Task<Result<QList<Run>>> runs() const;
    [[nodiscard]] QCoro::Task<Result<Run>> run(RunId id) const;
    /// By its id, its name, or "last".
    [[nodiscard]] QCoro::Task<Result<Run>> find(const QString& word) const;

    /// The numbers of the rows that match, in order. A table keeps these, and fetches the rows that are in view.
    [[nodiscard]] QCoro::Task<Result<QList<int>>> rowNumbers(RunId id, const RowQuery& query) const;
    [[nodiscard]] QCoro::Task<Result<QList<RowSummary>>> rows(RunId id, const QList<int>& numbers) const;
    [[nodiscard]] QCoro::Task<Result<RowDetail>> row(RunId id, int number) const;
    [[nodiscard]] QCoro::Task<Result<QList<RowDetail>>> details(RunId id, const QList<int>& numbers) const;

    /// A name is used once, and is not a number or "last". An empty one takes the name away.
    QCoro::Task<Result<>> rename(RunId id, const QString& name) const;
    /// Refused while it is running.
    QCoro::Task<Result<>> remove(RunId id) const;

    /// For the rest of core/eval.
    [[nodiscard]] RunFile& file() const { return *m_file; }

private:
    std::shared_ptr<RunFile> m_file;
};

} // namespace pal
