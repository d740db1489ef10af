#pragma once

#include "core/protocol/job.h"
#include "core/worker/board.h"

#include <csignal>
#include <functional>

// The worker's side of the protocol, for languages other than Python.
namespace pal::runner {

/// Thrown to end a program with an error.
struct Failure {
    Outcome outcome = Outcome::RuntimeError;
    ProgramError error;

    [[nodiscard]] Report report() const { return {.outcome = outcome, .error = error}; }
};

Failure outOfMemory(const Limits& limits);
/// The user's file is at fault, not the program.
Failure badAttachment(const std::string& name, const std::string& cause);
/// Adds to what the program printed. Throws a Failure at the limit.
void print(const worker::Board& board, std::string_view text);

struct Service {
    /// Gets ready, and says what confines programs. It throws if nothing can.
    std::function<std::string()> prepare;
    /// In each new child, before it has a job.
    std::function<void()> enterChild;
    std::function<Report(const Job&, const worker::Board&)> run;
    /// What ends a child. One that has things to clear away needs a signal that it can catch.
    int endSignal = SIGKILL;
};

/// Greets the host, and forks a child for each job until the host has gone. Returns the exit status.
int serve(const Service& service);

} // namespace pal::runner
