#include "support/block.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace canfield {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

// Above 32 MiB, glibc maps a block by itself, and returns it to the system when it is freed. Large
// ones in a thread's heap would stay there, where no account sees them. Untouched pages are free.
std::size_t reserved_for(std::size_t bytes) {
    return bytes < kHugePage ? bytes : std::max<std::size_t>(bytes, 33 << 20);
}

// A hard deal visits a large table at random, and with small pages each visit misses the TLB too.
void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    if (bytes < kHugePage) return;
    // The whole mapping must get the hint, or realloc can no longer move it in one piece.
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(data) % getpagesize();
    madvise(static_cast<char*>(data) - offset, offset + bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace

// Last in, first out, so that each search of a deal gets the blocks that its like had before.
class Block::Spares {
public:
    static Spares& of_this_thread() {
        thread_local Spares spares;
        return spares;
    }

    ~Spares() { free_all(); }

    void free_all() {
        while (size_ > 0) std::free(take().data);
    }

    Memory take() {
        const Memory memory = size_ > 0 ? kept_[--size_] : Memory();
        bytes_ -= memory.bytes;
        return memory;
    }

    void keep_or_free(Memory memory) {
        if (size_ == kept_.size() || bytes_ + memory.bytes > kMaxSpareBytes) {
            std::free(std::exchange(memory, {}).data);
        }
        if (size_ < kept_.size()) kept_[size_++] = memory;
        bytes_ += memory.bytes;
    }

private:
    std::array<Memory, 64> kept_;
    std::size_t size_ = 0;
    std::size_t bytes_ = 0;
};

void Block::free_spares() { Spares::of_this_thread().free_all(); }

Block::Block() : memory_(Spares::of_this_thread().take()) {}

Block::~Block() { Spares::of_this_thread().keep_or_free(memory_); }

// realloc and calloc let the system move and zero large blocks by the page, as they are used.
void Block::extend(std::size_t bytes) {
    if (bytes > memory_.bytes) adopt(std::realloc(memory_.data, reserved_for(bytes)), bytes);
}

void Block::fill_with_zeros(std::size_t bytes) {
    if (bytes <= memory_.bytes) {
        std::memset(memory_.data, 0, bytes);
    } else {
        std::free(std::exchange(memory_, {}).data);
        adopt(std::calloc(reserved_for(bytes), 1), bytes);
    }
}

void Block::adopt(void* data, std::size_t bytes) {
    if (!data) throw std::bad_alloc();
    memory_ = {data, bytes};
    prefer_huge_pages(data, reserved_for(bytes));
}

}  // namespace canfield
