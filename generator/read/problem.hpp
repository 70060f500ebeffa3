#pragma once

#include <optional>
#include <vector>

#include "domain/problem.hpp"
#include "read/rewards_table.hpp"
#include "read/spec.hpp"

namespace xieta {

/// The alphabets of a model that was given, as the spec declares them. Adds to `coding` what the
/// model's file lacks, and throws BadInput where the two disagree. `file` is for messages.
Symbols declared_symbols(const Symbols& symbols, const LogFormat& format, Coding& coding,
                         const std::string& file);

/// `symbols` and those that only the table names, sorted. A side that `coding` fixes stays as it
/// is, and there the table may name no others.
Symbols widened(const Symbols& symbols, const Coding& coding,
                const std::optional<RewardsTable>& table);

/// The table's rewards and the spec's rules, over `symbols`. An input that none of `steps` has is
/// not available.
Problem make_problem(const Spec& spec, const std::optional<RewardsTable>& table,
                     const Symbols& symbols, const std::vector<Step>& steps, double discount);

/// The row after a step that the spec says ends an episode begins another, whether the log says so
/// or not. `symbols` hold all of the log's.
Log split_at_ends(Log log, const Spec& spec, const Symbols& symbols);

/// Throws BadInput if the problem names a column that is not among the `means`.
void require_measured(const Problem& problem, const Measurements& means);

}  // namespace xieta
