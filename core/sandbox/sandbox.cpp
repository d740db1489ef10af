#include "core/sandbox/sandbox.h"

#include "core/access/advice.h"
#include "core/access/columns.h"
#include "core/base/background.h"
#include "core/sandbox/notebook.h"
#include "core/sandbox/pooled_worker.h"
#include "core/sandbox/sql_and_bash.h"

#include <QFileInfo>

#include <algorithm>

namespace pal {
namespace {

bool isTooLong(const std::string& program) {
    return program.size() > maxProgramBytes || std::ranges::count(program, '\n') >= trace::maxLine ||
           std::ranges::count(program, '\r') >= trace::maxLine;
}

/// The files' contents are in the working folder already.
Job asSent(Job job, const Access& access) {
    job.environment.modules = usableModules(job.environment, access);
    for (Attachment& file : job.environment.files) {
        file.content.reset();
    }
    return job;
}

} // namespace

Sandbox::Sandbox(QString workerProgram) : m_workerProgram(std::move(workerProgram)) {
    // A run that is being stopped should not hold up the next.
    m_threads.setMaxThreadCount(std::max(2, m_threads.maxThreadCount()));
}

Sandbox::~Sandbox() = default;

void Sandbox::warmUp() {
    // Workers that are busy are warm too, and a further one would only take memory.
    if (m_threads.activeThreadCount() == 0) {
        putBack(take({}, accessInForce()));
    }
}

QCoro::Task<Result<protocol::Greeting>> Sandbox::describe(std::stop_token stop) {
    const auto work = [this, stop = std::move(stop)] {
        auto worker = take({}, accessInForce());
        auto greeting = worker->process.greeting(stop);
        putBack(std::move(worker));
        return greeting;
    };
    return inBackground(work, &m_threads);
}

QCoro::Task<Execution> Sandbox::run(Job job, std::stop_token stop) {
    return inBackground([this, job = std::move(job), stop = std::move(stop)] { return runAndWait(job, stop); },
                        &m_threads);
}

Execution Sandbox::runAndWait(const Job& job, const std::stop_token& stop) {
    if (isTooLong(job.program)) {
        return Execution::failed(Outcome::Memory, "ProgramLimit",
                                 QObject::tr("A program may have at most %1 MB and %2 lines.")
                                     .arg(maxProgramBytes >> 20)
                                     .arg(trace::maxLine));
    }
    // A program must not go on with what has been taken back, so any change starts it again.
    for (;;) {
        const AccessInForce given = accessInForce();
        for (const QString& path : given.access.files) {
            if (const Result<> whole = checkDatabaseIsWhole(path); !whole) {
                return Execution::failed(Outcome::Denied, Execution::sandboxError, whole.error().message);
            }
        }
        const std::stop_source either;
        const auto stopIt = [&either] { either.request_stop(); };
        const std::stop_callback onStop(stop, stopIt);
        const std::stop_callback onChange(given.changed, stopIt);
        Execution execution = job.environment.language == Language::Python
                                  ? runInPython(job, given, either.get_token())
                                  : runOutsidePython(job, given, either.get_token());
        if (stop.stop_requested() || !given.changed.stop_requested()) {
            return execution;
        }
    }
}

Execution Sandbox::runInPython(const Job& job, const AccessInForce& given, const std::stop_token& stop) {
    auto worker = job.notebook ? job.notebook->take() : nullptr;
    if (!worker || worker->basis != basisOf(given)) {
        worker = take(job, given);
    }
    if (const Result<> filled = worker->folder ? worker->folder->fill(job.environment, given.access) : Result<>();
        !filled) {
        putBack(std::move(worker));
        return Execution::failed(Outcome::Denied, Execution::sandboxError, filled.error().message);
    }
    if (Descriptor line = worker->process.takeFetchLine()) {
        worker->fetching.emplace(std::move(line), given, job.probe ? FetchSource::MemoryOnly : FetchSource::Network);
    }
    const bool isBare = worker->policy.readable.empty() && worker->policy.variables.empty() && !worker->folder;
    Execution execution =
        isBare ? worker->process.run(job, stop) : worker->process.run(asSent(job, given.access), stop);
    // One that was stopped before it began keeps its child, whose fetch line is now spent.
    const bool isSpent = worker->fetching && execution.outcome == Outcome::Cancelled;
    if (job.notebook) {
        job.notebook->offer(worker);
    }
    if (worker && !isSpent) {
        putBack(std::move(worker));
    }
    if (auto& error = execution.error) {
        if (const QString advice = adviceOn(error->type, error->message, job.environment, given.access);
            !advice.isEmpty()) {
            error->message += (error->message.endsWith('.') ? " " : ". ") + advice;
        }
    }
    return execution;
}

void Sandbox::close(Notebook& notebook) {
    auto worker = notebook.take();
    const auto isAlike = [&](const auto& idle) { return idle->policy == worker->policy; };
    // Many can be open at once, and a worker for each would stay long after them.
    if (const std::scoped_lock lock(m_mutex);
        !worker || std::ranges::count_if(m_idle, isAlike) >= m_threads.maxThreadCount()) {
        return;
    }
    putBack(std::move(worker));
}

Execution Sandbox::runOutsidePython(const Job& job, const AccessInForce& given, const std::stop_token& stop) {
    if (const auto refusal = refusalOutsidePython(job, given.access)) {
        return *refusal;
    }
    auto worker = take(job, given);
    Execution execution = worker->process.run(job, stop);
    putBack(std::move(worker));
    return execution;
}

std::unique_ptr<Sandbox::Worker> Sandbox::take(const Job& job, const AccessInForce& given) {
    const Policy policy = policyFor(job, given.access);
    const QString basis = basisOf(given);
    const bool hasFiles = policy.worker.empty() && (!job.environment.files.empty() || !given.access.files.isEmpty());
    const auto suits = [&](const auto& idle) {
        return idle->policy == policy && hasFiles == (idle->folder != nullptr);
    };
    for (std::unique_lock lock(m_mutex);;) {
        std::erase_if(m_idle, [&](const auto& idle) { return idle->basis != basis; });
        const auto found = std::ranges::find_if(m_idle, suits);
        if (found == m_idle.end()) {
            break;
        }
        auto worker = std::move(*found);
        m_idle.erase(found);
        if (worker->process.isUsable()) {
            return worker;
        }
    }
    const QString program =
        policy.worker.empty() ? m_workerProgram : QFileInfo(m_workerProgram).path() + '/' + policy.worker.c_str();
    return std::make_unique<Worker>(program, policy, basis, hasFiles);
}

void Sandbox::putBack(std::unique_ptr<Worker> worker) {
    worker->process.endTurns();
    worker->fetching.reset();
    const std::scoped_lock lock(m_mutex);
    m_idle.push_back(std::move(worker));
}

} // namespace pal
