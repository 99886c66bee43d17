#include "support/block.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

// TSan doesn't follow mremap, and would see a race wherever two threads have had one address.
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define CANFIELD_TSAN
#endif
#endif

#if defined(__linux__) && !defined(CANFIELD_TSAN) && !defined(__SANITIZE_THREAD__)
#define CANFIELD_MAPS_PAGES
#include <sys/mman.h>
#endif

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace canfield {
namespace {

using Memory = Block::Memory;

Memory checked(void* data, std::size_t bytes) {
    if (!data) throw std::bad_alloc();
    return {data, bytes};
}

// Each gives at least `bytes`, or throws std::bad_alloc and leaves what it was given as it was.
namespace heap {

Memory zeros(std::size_t bytes) { return checked(std::calloc(bytes, 1), bytes); }

Memory extended(Memory old, std::size_t bytes) {
    return checked(std::realloc(old.data, bytes), bytes);
}

void release(Memory memory) { std::free(memory.data); }

}  // namespace heap

#ifdef CANFIELD_MAPS_PAGES
// A large block is mapped by itself, so that it goes back to the system when it is released. In a
// thread's heap it would stay, where no account sees it.
namespace pages {

constexpr std::size_t kHugePage = 2 << 20;

bool is_large(std::size_t bytes) { return bytes >= kHugePage; }

// Linux aligns a mapping for huge pages only if it is a whole number of them.
std::size_t in_whole_pages(std::size_t bytes) {
    return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

Memory mapped(void* data, std::size_t bytes) {
    if (data == MAP_FAILED) throw std::bad_alloc();
    // A hard deal visits a large table at random, and with small pages each visit misses the TLB.
    madvise(data, bytes, MADV_HUGEPAGE);
    return {data, bytes};
}

Memory zeros(std::size_t bytes) {
    if (!is_large(bytes)) return heap::zeros(bytes);
    const std::size_t size = in_whole_pages(bytes);
    return mapped(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                  size);
}

Memory extended(Memory old, std::size_t bytes) {
    if (!is_large(bytes)) return heap::extended(old, bytes);
    if (is_large(old.bytes)) {
        const std::size_t size = in_whole_pages(bytes);
        return mapped(mremap(old.data, old.bytes, size, MREMAP_MAYMOVE), size);
    }
    const Memory memory = zeros(bytes);
    if (old.data) std::memcpy(memory.data, old.data, old.bytes);
    heap::release(old);
    return memory;
}

void release(Memory memory) {
    if (is_large(memory.bytes)) {
        munmap(memory.data, memory.bytes);
    } else {
        heap::release(memory);
    }
}

}  // namespace pages

namespace source = pages;
#else
namespace source = heap;
#endif

}  // namespace

// Last in, first out, so that each search of a deal gets the blocks that its like had before.
class Block::Spares {
public:
    static Spares& of_this_thread() {
#ifdef __MINGW32__
        // MinGW frees a thread's variables before it runs their destructors.
        thread_local Spares* const spares = [] {
            auto* const made = new Spares;
            const auto destroy = [](void* each) { delete static_cast<Spares*>(each); };
            abi::__cxa_thread_atexit(destroy, made, nullptr);
            return made;
        }();
        return *spares;
#else
        thread_local Spares spares;
        return spares;
#endif
    }

    ~Spares() { free_all(); }

    void free_all() {
        while (size_ > 0) source::release(take());
    }

    Memory take() {
        const Memory memory = size_ > 0 ? kept_[--size_] : Memory();
        bytes_ -= memory.bytes;
        return memory;
    }

    void keep_or_free(Memory memory) {
        if (size_ == kept_.size() || bytes_ + memory.bytes > kMaxSpareBytes) {
            source::release(std::exchange(memory, {}));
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

void Block::extend(std::size_t bytes) {
    if (bytes > memory_.bytes) memory_ = source::extended(memory_, bytes);
}

void Block::fill_with_zeros(std::size_t bytes) {
    if (bytes <= memory_.bytes) {
        std::memset(memory_.data, 0, bytes);
    } else {
        // The system zeroes fresh memory by the page, as it is used.
        source::release(std::exchange(memory_, {}));
        memory_ = source::zeros(bytes);
    }
}

}  // namespace canfield
