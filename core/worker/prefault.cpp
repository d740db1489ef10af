#include "core/worker/prefault.h"

#include <Python.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

// The bounds of this program's initialised variables, which hold a static Python's types and frozen modules.
extern "C" char data_start[], edata[];

namespace pal::worker {
namespace {

PyObjectArenaAllocator usual;

void prefault(char* start, std::size_t bytes) {
    const std::size_t intoPage = reinterpret_cast<std::uintptr_t>(start) % static_cast<std::size_t>(getpagesize());
    madvise(start - intoPage, bytes + intoPage, MADV_POPULATE_WRITE);
}

/// Starting fills the first arena for objects.
void* allocateFirstArena(void* context, std::size_t bytes) {
    PyObject_SetArenaAllocator(&usual);
    void* arena = usual.alloc(context, bytes);
    if (arena != nullptr) {
        prefault(static_cast<char*>(arena), bytes);
    }
    return arena;
}

} // namespace

void prefaultForStart() {
    prefault(data_start, reinterpret_cast<std::uintptr_t>(edata) - reinterpret_cast<std::uintptr_t>(data_start));
    PyObject_GetArenaAllocator(&usual);
    PyObjectArenaAllocator first{usual.ctx, allocateFirstArena, usual.free};
    PyObject_SetArenaAllocator(&first);
}

} // namespace pal::worker
