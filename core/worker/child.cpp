#include "core/worker/child.h"

#include "core/protocol/channel.h"
#include "core/protocol/messages.h"
#include "core/worker/board.h"
#include "core/worker/confine/kernel_call.h"
#include "core/worker/fresh_block.h"
#include "core/worker/program.h"
#include "core/worker/python.h"
#include "core/worker/record/recorder.h"
#include "core/worker/surroundings.h"

#include <sys/mman.h>

#include <algorithm>
#include <csignal>

namespace pal::worker {
namespace {

/// Given back when the program ends, so that there is room to report even that memory ran out.
/// An answer's character can take six bytes to spell, and is copied more than once.
constexpr std::size_t cushionBytes = 16 * maxAnswerBytes;

int reportChannel = -1;
char* cushion = nullptr;
Board board(nullptr);

char* map(std::size_t bytes, int protection, int flags, int file = -1) {
    void* memory = mmap(nullptr, bytes, protection, flags | MAP_NORESERVE, file, 0);
    checked(memory == MAP_FAILED ? -1 : 0, "mmap");
    return static_cast<char*>(memory);
}

/// Not safe in a signal handler, but the host kills a child that this leaves stuck, and only the line is lost.
void noteLineAndLeave(int /*signal*/) {
    // A program that is asleep, or deep in numpy, has let go of the interpreter.
    PyGILState_Ensure();
    board.header().interruptedLine = static_cast<std::uint32_t>(currentProgramLine());
    _exit(1);
}

void send(const Report& report) {
    if (!protocol::sendAll(reportChannel, protocol::encode(report))) {
        _exit(1);
    }
}

/// `job` is the first.
[[noreturn]] void runTurns(std::optional<Job> job, std::span<char> workspace) {
    for (; job; job = protocol::receiveJob(reportChannel)) {
        const Report report = runProgram(*job, board, workspace);
        releaseCushion();
        prepareNextTurn();
        madvise(workspace.data(), workspace.size(), MADV_DONTNEED);
        send(report);
        // A turn that has kept more than its share leaves no room for it.
        void* again = mmap(nullptr, cushionBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        cushion = again == MAP_FAILED ? nullptr : static_cast<char*>(again);
    }
    _exit(0);
}

} // namespace

void prepareChildren() {
    prepareSurroundings(board);
}

void runChild(const Confinement& confinement, Descriptor channel, Descriptor boardFile) {
    try {
        confinement.enterChild();
        allocateFromFreshBlock();
        reportChannel = channel.get();
        board = Board(
            map(protocol::boardBytes, PROT_READ | PROT_WRITE, MAP_SHARED, Descriptor(std::move(boardFile)).get()));
        cushion = map(cushionBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS);
        std::signal(SIGTERM, noteLineAndLeave);

        if (auto job = protocol::receiveJob(channel.get())) {
            // The recorder has memory of its own, so a program has the same amount whether it is traced or not.
            std::span<char> workspace;
            if (job->trace || job->turns > 0) {
                workspace = {map(Recorder::workspaceBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS),
                             Recorder::workspaceBytes};
            }
            Limits limits = job->environment.limits;
            limits.seconds *= std::max(1, job->turns);
            confinement.applyLimits(limits, protocol::boardBytes + cushionBytes + workspace.size());
            if (job->turns > 0) {
                runTurns(std::move(job), workspace);
            }
            leaveWith(runProgram(*job, board, workspace));
        }
    } catch (const std::exception&) {
        _exit(1);
    }
    _exit(0);
}

void releaseCushion() {
    if (cushion != nullptr) {
        munmap(std::exchange(cushion, nullptr), cushionBytes);
    }
}

void leaveWith(const Report& report) {
    releaseCushion();
    send(report);
    _exit(0);
}

} // namespace pal::worker
