// Times the sandbox. It reads a request and writes its rounds as runners.py does for the peers.
#include "core/sandbox/sandbox.h"
#include "core/trace/trace.h"

#include <QCoreApplication>
#include <nlohmann/json.hpp>

#include <atomic>
#include <iostream>
#include <thread>

namespace {

using Json = nlohmann::json;

Json runRound(pal::Sandbox& sandbox, const std::vector<pal::Job>& jobs, int lanes) {
    std::vector<pal::Execution> executions(jobs.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < jobs.size(); index = next++) {
            executions[index] = sandbox.runAndWait(jobs[index]);
        }
    };
    const auto started = std::chrono::steady_clock::now();
    {
        std::vector<std::jthread> others;
        for (int lane = 1; lane < lanes; ++lane) {
            others.emplace_back(work);
        }
        work();
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;

    Json round{{"seconds", took.count()}};
    for (const pal::Execution& execution : executions) {
        round["answers"].push_back(execution.answer.value_or(pal::outcomeName(execution.outcome)).toStdString());
        if (execution.trace) {
            round["steps"] = execution.trace->size();
            round["whole"] = execution.trace->cut() == pal::trace::Cut::No;
        }
    }
    return round;
}

} // namespace

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    const Json request = Json::parse(std::cin);
    std::vector<pal::Job> jobs;
    for (const Json& program : request.at("programs")) {
        jobs.push_back({.program = program.get<std::string>(), .trace = request.at("trace").get<bool>()});
    }
    pal::Sandbox sandbox;
    Json rounds = Json::array();
    while (rounds.size() < request.at("rounds").get<std::size_t>()) {
        rounds.push_back(runRound(sandbox, jobs, request.at("lanes").get<int>()));
    }
    std::cout << rounds << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
