#include "core/sandbox/sandbox.h"

#include "core/base/background.h"
#include "core/sandbox/worker_process.h"

#include <algorithm>

namespace pal {
namespace {

/// Forking a parent that has loaded these is several times slower, so each set has parents of its own.
/// A wrong guess costs only time.
std::vector<std::string> heavyLibraries(const Job& job) {
    std::vector<std::string> libraries;
    for (const std::string name : {"numpy", "pandas", "sympy"}) {
        if (job.program.find(name) != std::string::npos || job.environment.preload.find(name) != std::string::npos) {
            libraries.push_back(name);
        }
    }
    return libraries;
}

bool isTooLong(const std::string& program) {
    return program.size() > maxProgramBytes || std::ranges::count(program, '\n') >= trace::maxLine ||
           std::ranges::count(program, '\r') >= trace::maxLine;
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
        putBack(take({}));
    }
}

QCoro::Task<Result<protocol::Greeting>> Sandbox::describe(std::stop_token stop) {
    const auto work = [this, stop = std::move(stop)] {
        auto worker = take({});
        auto greeting = worker->greeting(stop);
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
    auto worker = take(heavyLibraries(job));
    Execution execution = worker->run(job, stop);
    putBack(std::move(worker));
    return execution;
}

std::unique_ptr<WorkerProcess> Sandbox::take(const std::vector<std::string>& libraries) {
    for (std::unique_lock lock(m_mutex);;) {
        const auto found = std::ranges::find(m_idle, libraries, &WorkerProcess::libraries);
        if (found == m_idle.end()) {
            break;
        }
        auto worker = std::move(*found);
        m_idle.erase(found);
        if (worker->isUsable()) {
            return worker;
        }
    }
    return std::make_unique<WorkerProcess>(m_workerProgram, libraries);
}

void Sandbox::putBack(std::unique_ptr<WorkerProcess> worker) {
    const std::scoped_lock lock(m_mutex);
    m_idle.push_back(std::move(worker));
}

} // namespace pal
