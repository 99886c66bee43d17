// What is remembered of a state: its key, and the pointers with which it is lost or won.
#pragma once

#include <algorithm>
#include <array>

namespace canfield {

template <class K, class P>
class Entry {
public:
    using Key = K;

    explicit Entry(const Key& key) : key_(key) { forget_losses(); }

    [[nodiscard]] const Key& key() const { return key_; }

    // The strongest pointer of this phase with which the state is lost, or P::kNone.
    [[nodiscard]] int lost_with(int phase) const { return lost_with_[phase]; }
    [[nodiscard]] bool is_won() const { return won_with_ != P::kNone; }
    [[nodiscard]] int won_with() const { return won_with_; }

    void mark_lost(int phase, int pointer) {
        // Any pointer covers the weakest, so that is lost in the other phases too.
        for (Pointer& lost : lost_with_) lost = std::min<Pointer>(lost, P::kWeakest);
        lost_with_[phase] = static_cast<Pointer>(pointer);
    }

    void mark_won(int pointer) {
        forget_losses();
        won_with_ = static_cast<Pointer>(pointer);
    }

    void forget_losses() { lost_with_.fill(P::kNone); }
    void forget_win() { won_with_ = P::kNone; }

private:
    using Pointer = typename P::Pointer;

    [[no_unique_address]] Key key_;  // the pointers fit in its padding
    Pointer won_with_ = P::kNone;
    std::array<Pointer, P::kPhases> lost_with_;
};

}  // namespace canfield
