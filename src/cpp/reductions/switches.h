// One switch per technique, for tests and ablations. None may change a verdict, a best score or a
// proved length.
#pragma once

#include <algorithm>
#include <string_view>

#include "rules/rules.h"

namespace canfield {

struct Switches {
    bool safe_moves = true;
    bool pointer_dominance = true;
    bool spare_passes = true;
    bool relaxations = true;
    bool on_demand = true;
    bool forget_names = true;
    bool free_children = true;
    bool subsumption = true;
    bool dash = true;
    bool real_columns = true;
    bool deadlocks = true;
    bool last_pass = true;
    bool sweep = true;
    bool sleep_in_sweeps = true;
    bool burial = true;
    bool sleep = true;
    bool suspects = true;
    bool back_off = true;
    bool deepening = true;
    bool move_order = true;
    bool guidance = true;
    bool take_backs_last = true;
    bool caution = true;
    bool easier_first = true;
    bool lower_bound = true;
    bool beam = true;
    bool usual = true;

    bool operator==(const Switches&) const = default;
};

struct Technique {
    std::string_view name;
    bool Switches::* is_on;
    // Where it has an effect: any rules, restricted ones, shortest wins, or only the compiled code.
    std::string_view scope;
};

constexpr Technique kTechniques[]{
    {"safe_moves", &Switches::safe_moves, "general"},
    {"pointer_dominance", &Switches::pointer_dominance, "general"},
    {"spare_passes", &Switches::spare_passes, "restricted"},
    {"relaxations", &Switches::relaxations, "general"},
    {"on_demand", &Switches::on_demand, "general"},
    {"forget_names", &Switches::forget_names, "general"},
    {"free_children", &Switches::free_children, "general"},
    {"subsumption", &Switches::subsumption, "general"},
    {"sleep", &Switches::sleep, "general"},
    {"dash", &Switches::dash, "restricted"},
    {"real_columns", &Switches::real_columns, "restricted"},
    {"deadlocks", &Switches::deadlocks, "restricted"},
    {"last_pass", &Switches::last_pass, "restricted"},
    {"sweep", &Switches::sweep, "restricted"},
    {"sleep_in_sweeps", &Switches::sleep_in_sweeps, "restricted"},
    {"burial", &Switches::burial, "restricted"},
    {"suspects", &Switches::suspects, "general"},
    {"back_off", &Switches::back_off, "general"},
    {"deepening", &Switches::deepening, "general"},
    {"move_order", &Switches::move_order, "general"},
    {"guidance", &Switches::guidance, "general"},
    {"take_backs_last", &Switches::take_backs_last, "general"},
    {"caution", &Switches::caution, "restricted"},
    {"easier_first", &Switches::easier_first, "restricted"},
    {"lower_bound", &Switches::lower_bound, "shortest"},
    {"beam", &Switches::beam, "shortest"},
    {"usual", &Switches::usual, "compiled"},
};

inline void switch_off(Switches& switches, std::string_view name) {
    const auto* technique = std::ranges::find(kTechniques, name, &Technique::name);
    require(technique != std::end(kTechniques), "no such technique");
    switches.*technique->is_on = false;
}

}  // namespace canfield
