#include "core/runner/sql/server.h"

#include "core/protocol/board.h"
#include "core/runner/serving.h"
#include "core/runner/sql/statements.h"
#include "core/worker/confine/confinement.h"

namespace pal::runner {
namespace {

/// The confined parent reads the files once. Each child finds them loaded, and what it changes goes with it.
class Queries {
public:
    std::string prepare(const std::vector<Attached>& files) {
        std::vector<std::string> readable = worker::systemLibraries();
        for (const Attached& file : files) {
            readable.push_back(file.path);
        }
        m_confinement.emplace(readable);
        m_database.emplace();
        try {
            for (const Attached& file : files) {
                m_database->add(file);
            }
        } catch (const Failure& failure) {
            m_loadFailure = failure;
        }
        m_confinement->measureParent();
        return m_confinement->description();
    }

    void enterChild() const { m_confinement->enterChild(); }

    Report run(const Job& job, const worker::Board& board) {
        if (m_loadFailure) {
            return m_loadFailure->report();
        }
        try {
            m_confinement->applyLimits(job.environment.limits, protocol::boardBytes);
            for (const auto& [name, content] : job.environment.files) {
                if (content) {
                    m_database->add(name, *content);
                }
            }
            return runStatements(job, board, *m_database);
        } catch (const Failure& failure) {
            return failure.report();
        } catch (const std::bad_alloc&) {
            return outOfMemory(job.environment.limits).report();
        }
    }

private:
    std::optional<worker::Confinement> m_confinement;
    std::optional<Database> m_database;
    std::optional<Failure> m_loadFailure;
};

} // namespace

int serveQueries(const std::vector<Attached>& files) {
    Queries queries;
    return serve({.prepare = [&] { return queries.prepare(files); },
                  .enterChild = [&] { queries.enterChild(); },
                  .run = [&](const Job& job, const worker::Board& board) { return queries.run(job, board); }});
}

} // namespace pal::runner
