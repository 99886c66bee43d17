#include "dealing/deals.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "dealing/schemes.h"

namespace canfield {
namespace {

template <class Item>
Item item_at(const std::uint8_t* bytes) {
    Item item{};
    std::memcpy(&item, bytes, sizeof item);
    return item;
}

struct Form {
    std::string_view name;
    std::size_t item_size;
    Row (*row_of)(const std::uint8_t* item);
};

template <auto PackOf>
constexpr Form seeds_of(std::string_view scheme) {
    return {scheme, sizeof(std::uint64_t), [](const std::uint8_t* seed) {
                return row_of_deal(PackOf(item_at<std::uint64_t>(seed)));
            }};
}

constexpr Form kForms[]{
    {"rows", kRowSize, item_at<Row>},
    {"packs", kPackSize, [](const std::uint8_t* pack) { return row_of_deal(item_at<Pack>(pack)); }},
    seeds_of<canfield_pack>("canfield"),
    seeds_of<solvitaire_pack>("solvitaire"),
    seeds_of<pysol_pack>("pysol"),
    seeds_of<microsoft_pack>("microsoft"),
};

}  // namespace

Deals::Deals(std::string_view form, std::span<const std::uint8_t> items, std::vector<int> redeals)
    : items_(items.begin(), items.end()), redeals_(std::move(redeals)) {
    const Form* const found = std::ranges::find(kForms, form, &Form::name);
    require(found != std::end(kForms), "no such form of deals");
    require(items.size() % found->item_size == 0, "a deal is incomplete");
    item_size_ = found->item_size;
    row_of_ = found->row_of;
}

std::size_t count_whole_packs(std::span<const std::uint8_t> packs) {
    static constexpr auto kBits = [] {
        std::array<Cards, 256> bits{};
        for (int card = 0; card < kPackSize; ++card) bits[card] = card_at(card);
        return bits;
    }();
    std::size_t whole = 0;
    for (; packs.size() >= kPackSize; packs = packs.subspan(kPackSize), ++whole) {
        Cards seen = 0;
        for (const std::uint8_t card : packs.first<kPackSize>()) seen |= kBits[card];
        if (seen != kAllCards) break;
    }
    return whole;
}

}  // namespace canfield
