// The latest few items with each hash. Older ones are forgotten, so it never grows.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "support/block.h"
#include "support/compiler.h"

namespace canfield {

template <class Item>
class Recent {
public:
    Recent() {
        links_.extend(kItems);
        std::construct_at(&links_[0]);
    }

    void clear() {
        latest_.fill(0);
        std::construct_at(&links_[last_ = 0]);
    }

    void add(const Item& item) {
        std::uint16_t& latest = latest_[item.hash() % kHashes];
        last_ = (last_ + 1) % kItems;
        std::construct_at(&links_[last_], Link{item, latest});
        latest = last_;
    }

    // Whether `test` holds for one of the last `Depth` items with this hash. It may be given any
    // other item that was added instead, or a blank one.
    template <int Depth, class Test>
    [[nodiscard]] bool any_of(std::uint32_t hash, Test test) const {
        std::uint16_t index = latest_[hash % kHashes];
        for (int step = 0; step < Depth; ++step, index = links_[index].before) {
            if (test(links_[index].item)) return true;
        }
        return false;
    }

private:
    static constexpr unsigned kItems = 1024;
    static constexpr unsigned kHashes = 2048;

    struct Link {
        [[CANFIELD_NO_UNIQUE_ADDRESS]] Item item;
        std::uint16_t before = 0;
    };

    Slab<Link> links_;
    std::array<std::uint16_t, kHashes> latest_{};
    std::uint16_t last_ = 0;
};

}  // namespace canfield
