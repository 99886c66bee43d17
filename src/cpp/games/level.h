// Names one relaxation.
#pragma once

namespace canfield {

// How much of the real game a relaxation keeps.
struct Level {
    int ordered = 0;          // how many talon cards keep their order
    bool keep_names = false;  // whether free cards that the real game has placed stay what they are
    bool columns = false;     // whether the columns are the real ones: see column_relaxation.h
};

}  // namespace canfield
