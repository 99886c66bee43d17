// The relaxations of one position, each of which is pruned by the one before.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "games/column_relaxation.h"
#include "games/relaxation.h"
#include "search/depth_first.h"
#include "search/schedule.h"

namespace canfield {

template <class V>
using RelaxationOf = std::conditional_t<V::linked, ColumnRelaxation<V>, Relaxation<V>>;

template <class V>
class Relaxations {
public:
    Relaxations(const Setup& setup, Context& context) : setup_(&setup), context_(&context) {}

    // Null until one has been added.
    [[nodiscard]] AnySearch<V>* tightest() const {
        return size_ > 0 ? searches_[size_ - 1].get() : nullptr;
    }

    // A game with the columns as a set can't be asked about two anonymous twins that are both in
    // real columns, so it prunes no relaxation that has them.
    AnySearch<V>& add(Level level) {
        if constexpr (V::linked) {
            if (!level.columns) {
                auto search = search_of<Unlinked>(level, tightest_unlinked_);
                tightest_unlinked_ = search.get();
                return keep(std::make_unique<Unlinking>(std::move(search)));
            }
        }
        return keep(search_of<V>(level, tightest_unlinked_ ? nullptr : tightest()));
    }

    void forget_wins() {
        for (std::size_t index = 0; index < size_; ++index) searches_[index]->forget_wins();
    }

    void play_out_wraps() {
        for (std::size_t index = 0; index < size_; ++index) searches_[index]->play_out_wraps();
        plays_out_wraps_ = true;
    }

private:
    using Unlinked = typename V::Unlinked;

    // Puts questions about the real columns to a game that has them as a set.
    struct Unlinking final : AnySearch<V> {
        explicit Unlinking(std::unique_ptr<AnySearch<Unlinked>> asked) : search(std::move(asked)) {}

        RelaxedVerdict run(const StateOf<V>& start, Move led_here) override {
            StateOf<Unlinked> state;
            static_cast<State&>(state) = start;
            state.reach = start.reach;
            if constexpr (V::counted) state.places = start.places;
            return search->run(state, led_here);
        }

        void forget_wins() override { search->forget_wins(); }

        std::unique_ptr<AnySearch<Unlinked>> search;
    };

    template <class Of>
    std::unique_ptr<AnySearch<Of>> search_of(Level level, AnySearch<Of>* easier) const {
        const RelaxationOf<Of> game(*setup_, context_->switches, level);
        auto search = std::make_unique<Search<RelaxationOf<Of>>>(game, *context_);
        if (easier) search->prune_with(*easier);
        return search;
    }

    AnySearch<V>& keep(std::unique_ptr<AnySearch<V>> search) {
        if (plays_out_wraps_) search->play_out_wraps();
        return *(searches_[size_++] = std::move(search));
    }

    const Setup* setup_;
    Context* context_;
    std::array<std::unique_ptr<AnySearch<V>>, kMaxStages> searches_;
    std::size_t size_ = 0;
    AnySearch<Unlinked>* tightest_unlinked_ = nullptr;
    bool plays_out_wraps_ = false;
};

}  // namespace canfield
