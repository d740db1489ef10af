#include "core/worker/huge_code.h"

#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdint>
#include <cstring>
#include <span>

namespace pal::worker {
namespace {

constexpr std::size_t hugePageBytes = 2 << 20;

char* hugePageFrom(char* address) {
    return address + (0 - reinterpret_cast<std::uintptr_t>(address)) % hugePageBytes;
}

long faultsSoFar() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

/// Small pages in its place would make each fork slower, not faster.
bool becomesHuge(char* page) {
    constexpr long fewFaults = 16;
    const long before = faultsSoFar();
    madvise(page, hugePageBytes, MADV_HUGEPAGE);
    std::memset(page, 0, hugePageBytes);
    return faultsSoFar() - before < fewFaults;
}

void replaceWithHugePage(char* original) {
    void* room = mmap(nullptr, 2 * hugePageBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) {
        return;
    }
    if (char* copy = hugePageFrom(static_cast<char*>(room)); becomesHuge(copy)) {
        std::memcpy(copy, original, hugePageBytes);
        if (mprotect(copy, hugePageBytes, PROT_READ | PROT_EXEC) == 0) {
            mremap(copy, hugePageBytes, hugePageBytes, MREMAP_MAYMOVE | MREMAP_FIXED, original);
        }
    }
    munmap(room, 2 * hugePageBytes);
}

/// Takes the first object that it is shown, which is the program.
int moveReadOnlyStart(dl_phdr_info* program, std::size_t /*size*/, void* /*context*/) {
    const std::uintptr_t pageBytes = getauxval(AT_PAGESZ);
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
        const std::uintptr_t address = program->dlpi_addr + segment.p_vaddr;
        if (segment.p_type != PT_LOAD) {
            continue;
        }
        if ((segment.p_flags & PF_W) != 0 || (end != 0 && address / pageBytes > (end - 1) / pageBytes + 1)) {
            break;
        }
        start = end == 0 ? address : start;
        end = address + segment.p_memsz;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    for (char* page = hugePageFrom(reinterpret_cast<char*>(start));
         reinterpret_cast<std::uintptr_t>(page) + hugePageBytes <= end; page += hugePageBytes) {
        replaceWithHugePage(page);
    }
    return 1;
}

} // namespace

void moveCodeToHugePages() {
    dl_iterate_phdr(moveReadOnlyStart, nullptr);
}

} // namespace pal::worker
