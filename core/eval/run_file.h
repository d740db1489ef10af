#pragma once

#include "core/base/paths.h"
#include "core/eval/run_format.h"

namespace pal {

/// The threads on which runs.db is used. They are apart so that looking never waits for writing or for long work.
class RunFile {
public:
    /// Gives `work(Database&)`, which returns a Result, a thread and a connection of its own.
    template <typename Work>
    auto apart(Work work) {
        return inBackground(
            [file = reader.path(), work = std::move(work)] {
                return Database::open(file, runFormat()).and_then([&](Database&& database) { return work(database); });
            },
            &m_longWork);
    }

    const QString locks = homeFolder() + "/runs.lock";
    DatabaseThread reader{homeFolder() + "/runs.db", runFormat()};
    DatabaseThread writer{reader.path(), runFormat()};

private:
    QThreadPool m_longWork;
};

/// The value, with the transaction failed if there is none.
template <typename Value>
Value orFail(Transaction& sql, Result<Value> result) {
    if (!result) {
        sql.fail(result.error());
    }
    if constexpr (!std::is_void_v<Value>) {
        return std::move(result).value_or(Value());
    }
}

} // namespace pal
