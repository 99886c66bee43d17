// The frames of a depth-first search, above a blank one that stands for whatever led to its start.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "support/block.h"
#include "support/compiler.h"

namespace canfield {

template <class Frame>
class Path {
public:
    Path() {
        make_room(0);
        std::construct_at(top_);
    }

    [[nodiscard]] bool is_empty() const { return top_ == &frames_[0]; }
    [[nodiscard]] std::span<Frame> frames() const { return {&frames_[1], top_ + 1}; }

    // The blank frame, if the path is empty.
    [[nodiscard]] Frame& top() const { return *top_; }
    [[nodiscard]] Frame& below_top() const { return top_[-1]; }

    void clear() { top_ = &frames_[0]; }
    void pop() { --top_; }

    // The new frame holds rubbish, and the others may have moved.
    Frame& push() {
        if (top_ == last_) [[unlikely]] {
            make_room(frames().size());
        }
        return *++top_;
    }

private:
    [[CANFIELD_NOINLINE]] void make_room(std::size_t depth) {
        const std::size_t capacity = 2 * depth + 128;
        frames_.extend(capacity);
        top_ = &frames_[depth];
        last_ = &frames_[capacity - 1];
    }

    Slab<Frame> frames_;
    Frame* top_ = nullptr;
    Frame* last_ = nullptr;
};

}  // namespace canfield
