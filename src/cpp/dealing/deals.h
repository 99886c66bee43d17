// A block of deals, in the form in which they came. Each is dealt by the thread that wants it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "rules/row.h"

namespace canfield {

class Deals {
public:
    Deals() = default;

    // `form` is "rows", "packs", or the scheme of seeds of 64 bits. `redeals` are those made so far
    // in each deal, and any that are left out are 0.
    Deals(std::string_view form, std::span<const std::uint8_t> items,
          std::vector<int> redeals = {});

    [[nodiscard]] std::size_t size() const { return items_.size() / item_size_; }
    [[nodiscard]] Row row(std::size_t index) const { return row_of_(&items_[index * item_size_]); }

    [[nodiscard]] int redeals(std::size_t index) const {
        return index < redeals_.size() ? redeals_[index] : 0;
    }

    [[nodiscard]] Position position(std::size_t index, const Rules& rules) const {
        return read_row(row(index), redeals(index), rules);
    }

private:
    std::vector<std::uint8_t> items_;
    std::vector<int> redeals_;
    std::size_t item_size_ = 1;
    Row (*row_of_)(const std::uint8_t* item) = nullptr;
};

// How many of these packs come before the first that lacks a card.
std::size_t count_whole_packs(std::span<const std::uint8_t> packs);

}  // namespace canfield
