// Memory for a search, which a thread keeps from one search to the next.
//
// The system is slow to hand out fresh pages, and most deals need no more than an earlier one had.
#pragma once

#include <cstddef>
#include <type_traits>

namespace canfield {

class Block {
public:
#ifdef __wasm__
    // Its heap keeps every page anyway, and blocks left lying in it would make it grow.
    static constexpr std::size_t kMaxSpareBytes = 1 << 20;
#else
    static constexpr std::size_t kMaxSpareBytes = 64 << 20;
#endif

    struct Memory {
        void* data = nullptr;
        std::size_t bytes = 0;
    };

    // Gives what this thread keeps back to the system.
    static void free_spares();

    Block();
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block();

    [[nodiscard]] void* data() const { return memory_.data; }

    // Each leaves at least this many bytes, or throws std::bad_alloc.
    void extend(std::size_t bytes);
    void fill_with_zeros(std::size_t bytes);

private:
    class Spares;

    Memory memory_;
};

// A block of items, each of which holds rubbish until it is written.
template <class Item>
class Slab {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    void extend(std::size_t size) { block_.extend(size * sizeof(Item)); }
    Item& operator[](std::size_t index) const { return static_cast<Item*>(block_.data())[index]; }

private:
    Block block_;
};

}  // namespace canfield
