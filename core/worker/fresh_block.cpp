#include "core/worker/fresh_block.h"

#include <Python.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace pal::worker {
namespace {

constexpr std::size_t pageBytes = 4096;
constexpr std::size_t alignment = 16;

alignas(pageBytes) std::array<char, 256 << 10> block;
std::size_t used = block.size(); ///< The parent takes none of it.
PyMemAllocatorEx usual;

/// How much of the block lies from this address on; 0 for an address elsewhere.
std::size_t restOfBlock(const void* memory) {
    const auto offset = reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(block.data());
    return offset < block.size() ? block.size() - offset : 0;
}

/// Zeroed, since no part of the block is used twice. Null when it is full.
void* take(std::size_t bytes) {
    return bytes < block.size() - used ? &block[std::exchange(used, used + (bytes / alignment + 1) * alignment)]
                                       : nullptr;
}

void* allocate(void* /*context*/, std::size_t bytes) {
    void* memory = take(bytes);
    return memory != nullptr ? memory : usual.malloc(usual.ctx, bytes);
}

void* allocateZeroed(void* /*context*/, std::size_t count, std::size_t size) {
    void* memory = take(count * size); // Python has checked the product.
    return memory != nullptr ? memory : usual.calloc(usual.ctx, count, size);
}

void* reallocate(void* context, void* memory, std::size_t bytes) {
    if (restOfBlock(memory) == 0) {
        return memory == nullptr ? allocate(context, bytes) : usual.realloc(usual.ctx, memory, bytes);
    }
    // Its old size is not known, and copying more of the block than that does no harm.
    void* moved = allocate(context, bytes);
    return moved == nullptr ? nullptr : std::memmove(moved, memory, std::min(bytes, restOfBlock(memory)));
}

void release(void* /*context*/, void* memory) {
    if (restOfBlock(memory) == 0) {
        usual.free(usual.ctx, memory);
    }
}

} // namespace

void allocateFromFreshBlock() {
    constexpr std::size_t usualNeed = 96 << 10;
    used = 0;
    madvise(block.data(), usualNeed, MADV_POPULATE_WRITE);
    // Both domains start with the same allocator.
    PyMem_GetAllocator(PYMEM_DOMAIN_OBJ, &usual);
    PyMemAllocatorEx fresh{nullptr, allocate, allocateZeroed, reallocate, release};
    PyMem_SetAllocator(PYMEM_DOMAIN_OBJ, &fresh);
    PyMem_SetAllocator(PYMEM_DOMAIN_MEM, &fresh);
}

} // namespace pal::worker

// The other forms of new and delete come to these, but for the over-aligned ones, which keep to themselves.
void* operator new(std::size_t bytes) {
    void* memory = pal::worker::take(bytes);
    memory = memory != nullptr ? memory : std::malloc(std::max<std::size_t>(bytes, 1));
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    if (pal::worker::restOfBlock(memory) == 0) {
        std::free(memory);
    }
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    operator delete(memory);
}
