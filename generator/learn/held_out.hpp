#pragma once

#include <array>
#include <cstdint>

#include "domain/ensemble.hpp"

namespace xieta {

/// About `steps` of the log, in stretches from all over it. A shorter log is returned whole.
Traces sample(const Traces& traces, std::size_t steps);

struct Fold {
  Traces training;
  Traces held_out;
};

inline constexpr std::size_t fold_count = 5;

/// Holds out one of fold_count parts: whole episodes if there are many, or else stretches of runs.
Fold make_fold(const Traces& traces, std::size_t part);

/// Deals stretches of the log to two halves. It must have 40 steps or more.
std::array<Traces, 2> random_halves(const Traces& traces, std::uint64_t seed);

/// Deals whole devices to two halves. `devices` has that of each run. Where a few devices hold most
/// of the log, it is random_halves().
std::array<Traces, 2> halves_by_device(const Traces& traces, std::span<const std::size_t> devices,
                                       std::uint64_t seed);

/// The last one in recent_parts of each device's steps. `traces` has the same runs as the log.
Traces last_part(const Traces& traces, const Log& log);

/// The chance that scoring gives to an output which the model rules out, shared by the outputs.
inline constexpr double surprise_chance = 1e-3;

/// How badly a model predicts each of up to `blocks` equal parts of a log: minus the mean
/// log-likelihood of their outputs.
std::vector<double> block_losses(const Fitted& fitted, const Traces& traces, std::size_t blocks);

}  // namespace xieta
